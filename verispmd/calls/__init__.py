"""The legal calls of an op: listed with symbols, or drawn at small sizes."""
