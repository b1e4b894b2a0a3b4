"""Paddle ops, with the arguments of their SPMD rules."""
