"""Small immutable values: terms, layouts, claims, results, and their file format."""
