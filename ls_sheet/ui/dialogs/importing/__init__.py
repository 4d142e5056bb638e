"""The preview of an import, which both windows use."""
