"""Sharding rules: how they are stated, which calls they must answer, and their proofs."""
