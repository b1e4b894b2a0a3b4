"""Looks for sizes and values at which a claim fails, and replays what it finds."""
