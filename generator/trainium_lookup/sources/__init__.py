"""Turn a command's source options into a catalog."""
