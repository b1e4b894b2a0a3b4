"""Audits of the rules that frameworks ship. The modules are the engine, and each folder is one framework."""
