"""The ops with bare names. A gradient op takes tensors of its forward op, `out_grad`, then the attributes."""
