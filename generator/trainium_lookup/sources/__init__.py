"""From the source options to a catalog, in one call."""
