"""Proves a claim for all sizes: its goals, and the facts that Z3 is given for them."""
