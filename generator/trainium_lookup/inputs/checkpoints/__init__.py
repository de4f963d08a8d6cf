"""Read a user's checkpoint: its folder, its config and the headers of its weights."""
