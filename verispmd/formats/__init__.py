"""Claim JSON and the one-line syntax, each reader beside its printer."""
