"""`explain`: the cause of a log."""
