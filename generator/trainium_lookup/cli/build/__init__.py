"""`build`, `serve` and `mirror`."""
