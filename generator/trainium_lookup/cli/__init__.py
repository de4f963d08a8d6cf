"""The command line: options in, one call, exit status out."""
