"""One module for each kind of file. Each yields its jobs, which may run in any order."""
