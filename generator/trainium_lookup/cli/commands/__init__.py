"""What each command does. Each module's `run` takes the options that `app` declares."""
