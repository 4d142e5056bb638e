"""Files as bytes: where they go, reading them within limits, and writing them safely."""
