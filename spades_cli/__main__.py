"""This module lets `python -m spades_cli` run the program."""

from spades_cli.cli.app import main

if __name__ == "__main__":
    main()
