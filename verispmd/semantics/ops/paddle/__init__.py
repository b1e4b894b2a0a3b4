"""Paddle's ops as its CPU kernels compute them.

Each takes the arguments of its SPMD rule and then the kernel's other attributes. A gradient op names its
tensors after the forward op's arguments and outputs.
"""
