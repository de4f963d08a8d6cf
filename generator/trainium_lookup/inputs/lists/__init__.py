"""Read a list of models from a plain list, a table, data or code."""
