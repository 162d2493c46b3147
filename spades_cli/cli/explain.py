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
    from spades_cli.game.rule_ids import Rule
    from spades_cli.records.presets import load_rules
    from spades_cli.store.settings import load_settings
    from spades_cli.teach.rulebook import find_topic, in_force
    from spades_cli.ui.output import show
    from spades_cli.ui.pages import differences_page, rule_page, topic_list
    from spades_cli.ui.text import console

    settings = load_settings()
    rule_set = load_rules(rules or settings["rules"], changes or ())
    if topic:
        pages = [rule_page(find_topic(" ".join(topic)), rule_set)]
    elif list_topics:
        pages = [topic_list(rule_set)]
    elif every:
        pages = [rule_page(rule, rule_set) for rule in Rule if in_force(rule, rule_set)]
    elif rules or changes:
        pages = [differences_page(rules if rules and not changes else "this rule set", rule_set)]
    else:
        from spades_cli.activities.learning import Learning
        from spades_cli.cli.front import run
        from spades_cli.store.log import Log

        run(Learning(Log(), settings), plain)
        return
    show(console(plain), pages)
