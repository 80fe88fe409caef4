from syntagma.cli import main

main()
