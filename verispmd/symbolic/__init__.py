"""Numbers without values, and the paths that tests of them open in ordinary Python."""
