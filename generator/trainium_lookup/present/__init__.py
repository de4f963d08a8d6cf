"""What the pages and the terminal share: wording, the shapes of JSON, and the site's paths."""
