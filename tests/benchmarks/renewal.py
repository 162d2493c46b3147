"""Renewing a file that has a section for each technique of the course."""

import sys
import tomllib
from concurrent.futures import as_completed

from spades_cli.techniques.playbook import IN_THE_COURSE
from tests.benchmarks.tables import pool


def list_of_codes(name, codes):
    return "\n".join([f"{name} = [", *(f'  "{code}",' for code in codes), "]"])


def renew(path, heading, renewed, written):
    """Renew the techniques named on the command line, or all. The file is saved after each."""
    sections = tomllib.loads(path.read_text("utf-8"))
    with pool() as workers:
        names = {
            workers.submit(renewed, name, sections.get(name)): name
            for name in sys.argv[1:] or IN_THE_COURSE
        }
        for done in as_completed(names):
            sections[names[done]] = done.result()
            parts = [written(name, sections[name]) for name in IN_THE_COURSE if name in sections]
            path.write_text("\n\n".join([heading, *parts]) + "\n", "utf-8")
