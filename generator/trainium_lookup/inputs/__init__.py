"""What a user brings, as values: lists, checkpoints, logs and listings of versions."""
