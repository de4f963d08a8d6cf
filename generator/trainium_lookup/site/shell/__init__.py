"""All that knows MkDocs. It gives the page shell, the prose and the static files."""
