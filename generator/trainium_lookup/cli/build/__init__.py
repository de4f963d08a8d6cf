"""Define the commands `build`, `serve` and `mirror`, and the web server that `serve` runs."""
