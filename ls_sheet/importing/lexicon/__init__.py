"""The words that the readers know: fields, their headers, and the vocabulary of the games."""
