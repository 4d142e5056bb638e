"""What both windows share: the main window, its menus and its commands."""
