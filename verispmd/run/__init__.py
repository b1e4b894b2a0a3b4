"""Running work: in child processes or on a cluster, and behind the disk cache."""
