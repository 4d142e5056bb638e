"""Our JSON formats: parsing, validation, migrations and writing."""
