"""Op definitions. Every module in these folders is found and loaded by the registry."""
