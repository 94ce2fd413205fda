"""A catalog's items, columns and offers, with limits, wishes, the word index and versions."""
