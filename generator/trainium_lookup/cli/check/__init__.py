"""`check`: the verdicts of a list of models."""
