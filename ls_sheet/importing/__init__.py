"""Characters read from spreadsheets, pasted cells and stat blocks."""

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
SUFFIXES = (*TABLE_SUFFIXES, ".txt", ".md", ".bbcode")
