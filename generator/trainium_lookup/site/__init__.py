"""The catalog as files. Nothing here knows MkDocs."""
