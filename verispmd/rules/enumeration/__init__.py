"""The legal calls of an op, as symbolic patterns."""
