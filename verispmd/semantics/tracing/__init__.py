"""Gives torch code a definition, by following it down to the ATen ops that have one. It imports torch."""
