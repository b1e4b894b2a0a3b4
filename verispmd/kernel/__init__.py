"""What a proof rests on. Nothing here searches, and nothing here reads a cache of verdicts."""
