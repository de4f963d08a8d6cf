"""Turn the dataset's Parquet files into typed results.

A *field* is one fact of a result, such as its model's id. The names of the dataset's columns are
not known for sure, so the column that gives each field is guessed. Every such guess is in `fields`.

Start at `dataset.read`. It opens each file (`parquet`), decides which column gives each field
(`layout`), and converts the rows (`rows`).
"""
