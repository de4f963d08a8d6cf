"""The catalog as files: one module for each output. Nothing here knows MkDocs."""
