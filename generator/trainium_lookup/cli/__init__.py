"""Define the commands. `app` runs them, and each has a module or a package of its own."""
