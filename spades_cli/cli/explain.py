"""This module has the command `spades explain`."""

from enum import StrEnum
from typing import Annotated

import typer

from spades_cli.cli.options import Changes, Plain, Rules, starting


class CourseName(StrEnum):
    """These are the values of `--course`."""

    RULES = "rules"
    STRATEGY = "strategy"


def _topics(incomplete: str) -> list[str]:
    from spades_cli.explain.topics import GUIDES, RULES
    from spades_cli.techniques.playbook import FAMILIES

    return starting([*RULES, *GUIDES, *FAMILIES], incomplete)


def explain(
    topic: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[TOPIC]",
            help="Like bags, strategy, or third hand high.",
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
    from spades_cli.app.messages import HouseRules, Message, Place, Reader, Topics
    from spades_cli.explain.rulebook import in_force
    from spades_cli.explain.topics import find_topic, page_on
    from spades_cli.frontends.plain.output import show
    from spades_cli.frontends.render.text import console
    from spades_cli.game.rule_ids import Rule
    from spades_cli.records.presets import load_rules
    from spades_cli.store.settings import load_settings

    if course and (topic or list_topics or every or rules or changes):
        raise typer.BadParameter("A course goes with no topic or rule set.", param_hint="--course")
    settings = load_settings()
    rule_set = load_rules(rules or settings["rules"], changes or ())
    if topic or (every and not list_topics):
        in_play: list[str] = [rule for rule in Rule if in_force(rule, rule_set)]
        wanted = [find_topic(" ".join(topic))] if topic else in_play
        pages = [page_on(each, rule_set) for each in wanted]
        messages = [Message(Place.PAGE, each, f"{each.title} [{each.topic}]") for each in pages]
    elif list_topics:
        messages = [Message(Place.PAGE, Topics(rule_set), "Topics")]
    elif rules or changes:
        title = f"How {rules if rules and not changes else 'this rule set'} differs from standard"
        messages = [Message(Place.PAGE, HouseRules(rule_set), title)]
    else:
        from spades_cli.app.learning import Learning
        from spades_cli.app.reviewer import reviewing_meanwhile
        from spades_cli.cli.front import run
        from spades_cli.store.log import Log

        learning = Learning(Log(), settings, course)
        with reviewing_meanwhile(settings):  # since a course leads on to a match
            run(learning, plain)
        return
    show(console(plain), messages, Reader(None, settings))
