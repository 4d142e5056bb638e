"""The MJ's window: its layout, menus and commands."""
