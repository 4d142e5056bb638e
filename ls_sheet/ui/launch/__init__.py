"""Start-up, the choice of window, and crash reports."""
