"""Layers with explicit collectives, and whole models under a parallel plan."""
