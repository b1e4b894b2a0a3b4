"""The frameworks' real kernels, which definitions are compared with. Each is imported when first called."""
