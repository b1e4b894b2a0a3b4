"""Adapters: how to find each kind of rule, how to ask it, and how to read its answer."""
