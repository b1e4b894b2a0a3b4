"""ATen overloads, with the parameter names of their schemas."""
