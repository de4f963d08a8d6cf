from trainium_lookup.cli.app import main

main()
