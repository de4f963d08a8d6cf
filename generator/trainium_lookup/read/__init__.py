"""Parquet to typed results. Every guess about a column stands in `fields`."""
