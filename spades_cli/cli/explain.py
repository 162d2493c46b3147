"""This module has the command `spades explain`."""

from enum import StrEnum
from typing import Annotated

import typer

from spades_cli.cli.options import Changes, Plain, Rules, starting


class CourseName(StrEnum):
    """These are the values of `--course`."""

    RULES = "rules"
    STRATEGY = "strategy"
    SOLO = "solo"


def _topics(incomplete: str) -> list[str]:
    from spades_cli.explain.page_files import RULES
    from spades_cli.explain.topics import GUIDES
    from spades_cli.techniques.playbook import FAMILIES

    return starting([*RULES, *GUIDES, *FAMILIES], incomplete)


def explain(
    topic: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[TOPIC]",
            help="Like bags or third hand high; or a question, like who leads first.",
            autocompletion=_topics,
        ),
    ] = None,
    list_topics: Annotated[bool, typer.Option("--list", help="List the topics.")] = False,
    course: Annotated[
        CourseName | None, typer.Option(case_sensitive=False, help="Take this course.")
    ] = None,
    every: Annotated[
        bool, typer.Option("--all", help="Every page of the rule set, in order.")
    ] = False,
    rules: Rules = None,
    changes: Changes = None,
    plain: Plain = False,
) -> None:
    """Learn to play and to win, or read one page.

    With no topic, it goes on from where you left off: ten minutes on the rules, then a course in
    strategy. With only --rules or --set, how that rule set differs from standard.
    """
    from spades_cli.explain.topics import pages_on
    from spades_cli.frontends.terminal.printer import Printer
    from spades_cli.present.pages import house_rules_panel, page_panel, topics_panel
    from spades_cli.records.presets import load_rules
    from spades_cli.store.settings import load_settings

    if course and (topic or list_topics or every or rules or changes):
        raise typer.BadParameter("A course goes with no topic or rule set.", param_hint="--course")
    settings = load_settings()
    rule_set = load_rules(rules or settings["rules"], changes or ())
    if topic or (every and not list_topics):
        pages = pages_on(" ".join(topic or ["all"]), rule_set)
        panels = [page_panel(each._replace(title=f"{each.title} [{each.topic}]")) for each in pages]
    elif list_topics:
        panels = [topics_panel(rule_set)]
    elif rules or changes:
        title = f"How {rules if rules and not changes else 'this rule set'} differs from standard"
        panels = [house_rules_panel(rule_set, title)]
    else:
        from spades_cli.app.background_reviews import reviewing_meanwhile
        from spades_cli.app.lesson import LessonScreen
        from spades_cli.cli.run_screen import run, terminal_context

        screen = LessonScreen(terminal_context(settings, plain), course or "")
        with reviewing_meanwhile(settings):  # since a course leads on to a match
            run(screen, plain)
        return
    Printer(plain).panels(panels)
