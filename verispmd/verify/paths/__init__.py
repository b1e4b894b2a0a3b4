"""Runs a Python rule on symbols, down every path, and proves each answer under its path condition."""
