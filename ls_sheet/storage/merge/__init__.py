"""The three-way merge of records, lists and texts."""
