"""The ops with bare names, and the formulas that the frameworks share."""
