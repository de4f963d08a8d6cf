"""The plugin and the page shell. Nothing else in Python knows MkDocs."""
