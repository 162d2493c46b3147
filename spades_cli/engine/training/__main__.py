import typer

from spades_cli.engine.training.run import train

if __name__ == "__main__":
    typer.run(train)
