"""`show`: one model's page, in a terminal."""
