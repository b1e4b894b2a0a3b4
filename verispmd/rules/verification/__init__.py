"""Asks a rule about every call, following its branches, and has its answers proved."""
