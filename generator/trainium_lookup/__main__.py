from trainium_lookup.cli import main

main()
