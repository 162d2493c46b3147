"""Run `python -m spades_cli.engine.training` to train the networks."""

import typer

from spades_cli.engine.training.run import train

if __name__ == "__main__":
    typer.run(train)
