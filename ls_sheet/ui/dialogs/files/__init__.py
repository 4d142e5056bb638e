"""Banners and dialogs about files: their problems and their earlier versions."""
