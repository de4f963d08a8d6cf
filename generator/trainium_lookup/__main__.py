"""Let `python -m trainium_lookup` run the program."""

from trainium_lookup.cli.app import main

main()
