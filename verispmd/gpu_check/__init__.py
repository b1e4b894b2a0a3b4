"""Claims on real kernels and real collectives. Nothing here imports the solver or evaluates a definition."""
