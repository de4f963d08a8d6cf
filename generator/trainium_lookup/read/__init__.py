"""Turn the dataset's Parquet files into typed results.

Start at `dataset.read`. It opens each file (`parquet`), decides which column gives each field
(`layout`), and converts the rows (`rows`). Every guess about a column's name is in `fields`.
"""
