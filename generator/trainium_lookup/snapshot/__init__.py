"""The snapshot: the dataset at one commit and what the Hub said beside it, kept whole."""
