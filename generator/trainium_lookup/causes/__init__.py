"""Read a log: how its run ended, and the cause of its failure."""
