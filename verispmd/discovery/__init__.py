"""Finds the strategies of an op, and what they cost."""
