"""`spades explain`."""

from typing import Annotated

import typer

from spades_cli.cli.options import Changes, Plain, Rules, starting


def _topics(incomplete: str) -> list[str]:
    from spades_cli.game.rule_ids import Rule

    return starting([rule.value for rule in Rule], incomplete)


def explain(
    topic: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[TOPIC]", help="Like bags, or follow suit.", autocompletion=_topics
        ),
    ] = None,
    list_topics: Annotated[bool, typer.Option("--list", help="List the topics.")] = False,
    every: Annotated[
        bool, typer.Option("--all", help="Every page of the rule set, in order.")
    ] = False,
    rules: Rules = None,
    changes: Changes = None,
    plain: Plain = False,
) -> None:
    """Learn to play, or read one rule.

    With no topic, a ten-minute course. With only --rules or --set, how that rule set differs
    from standard.
    """
    from spades_cli.app.messages import HouseRules, Message, Place, Reader, Topics
    from spades_cli.frontends.plain.output import show
    from spades_cli.frontends.render.text import console
    from spades_cli.game.rule_ids import Rule
    from spades_cli.records.presets import load_rules
    from spades_cli.store.settings import load_settings
    from spades_cli.tutor.rulebook import find_topic, in_force, page

    settings = load_settings()
    rule_set = load_rules(rules or settings["rules"], changes or ())
    if topic or (every and not list_topics):
        in_play = [rule for rule in Rule if in_force(rule, rule_set)]
        wanted = [find_topic(" ".join(topic))] if topic else in_play
        pages = [page(rule, rule_set) for rule in wanted]
        messages = [Message(Place.PAGE, each, f"{each.title} [{each.rule}]") for each in pages]
    elif list_topics:
        messages = [Message(Place.PAGE, Topics(rule_set), "Topics")]
    elif rules or changes:
        title = f"How {rules if rules and not changes else 'this rule set'} differs from standard"
        messages = [Message(Place.PAGE, HouseRules(rule_set), title)]
    else:
        from spades_cli.app.learning import Learning
        from spades_cli.cli.front import run
        from spades_cli.store.log import Log

        run(Learning(Log(), settings), plain)
        return
    show(console(plain), messages, Reader(None, settings))
