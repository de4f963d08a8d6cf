"""Store and load snapshots.

A snapshot is all the data that a site is built from: the dataset's files at one commit, and what
the Hub said about the models. `contents` defines it, `format` turns it into named files, and
`folders` and `zipped` store those. `history` compares a new snapshot with earlier ones.
"""
