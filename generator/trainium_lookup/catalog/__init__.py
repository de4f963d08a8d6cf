"""The catalog: every verdict, and everything derived from the results, worked out once."""
