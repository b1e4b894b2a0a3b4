"""Factor notation, the conflict resolver, and its proof."""
