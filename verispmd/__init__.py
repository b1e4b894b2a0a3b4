"""Proves SPMD sharding rules correct."""
