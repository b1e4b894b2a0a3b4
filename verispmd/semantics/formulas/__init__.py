"""Mathematics that frameworks share, written in the primitives. Each framework's ops add its own checks."""
