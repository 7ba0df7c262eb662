"""Full-text search: a positional index of characters and words, kept in the store."""
