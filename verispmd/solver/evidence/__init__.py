"""The laws and lemmas with their proofs, and proofs on disk."""
