"""The JSON Schemas of claims and results, for `importlib.resources`."""
