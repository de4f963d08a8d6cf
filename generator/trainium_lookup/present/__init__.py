"""What pages and the terminal share: wording, recipe steps, JSON shapes and paths."""
