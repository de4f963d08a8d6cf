"""What a user brings, such as a list of models, and what the catalog says of it."""
