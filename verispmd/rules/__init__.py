"""How sharding rules are stated: as functions, factors or tables. And the built-in library."""
