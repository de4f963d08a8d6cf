"""Turn a catalog into the files of a site. Start at build.py. Only `shell` uses MkDocs."""
