"""Claims written on one line, such as `aten.mm: S(1), S(0) -> P(sum)`."""
