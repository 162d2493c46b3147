"""This module finds the pages of `spades explain`: rules, techniques, guides and terms."""

import re
from collections.abc import Iterator

from spades_cli.button import Button
from spades_cli.errors import SpadesError
from spades_cli.explain import rulebook, technique_pages
from spades_cli.explain.page_files import RULES, page_file, title, unwrapped, written
from spades_cli.explain.rulebook import Page
from spades_cli.explain.status_text import position_lines
from spades_cli.explain.technique_text import saying
from spades_cli.game.english import suggestion
from spades_cli.game.rule_ids import Rule
from spades_cli.game.ruleset import RuleSet
from spades_cli.records.notation import squeezed, tidy
from spades_cli.techniques.playbook import FAMILIES, IN_THE_COURSE, by_the_playbook
from spades_cli.techniques.technique import COURSE_FAMILIES, Family

GLANCE, STRATEGY, GLOSSARY = "at-a-glance", "strategy", "glossary"
GUIDES = GLANCE, STRATEGY, GLOSSARY, "real-table"


def terms() -> dict[str, str]:
    """Return the glossary, which maps each term to its meaning."""
    return dict(written("guides", f"{GLOSSARY}.toml")["terms"])


def _names() -> Iterator[tuple[str, str]]:
    """Yield each name by which the user can ask for a help page, with that page's id.

    If two pages share a name, the one yielded first is used.
    """
    yield from ((name, name) for name in (*RULES, *terms()))
    for rule in Rule:
        yield from ((name, rule) for name in (*rulebook.source(rule)["also"], title(rule)))
    for guide in GUIDES:
        also = written("guides", f"{guide}.toml")["also"]
        yield from ((name, guide) for name in (guide, *also, title(guide)))
    for technique in FAMILIES:
        yield from ((name, technique) for name in (technique, title(technique)))


def find_topics(typed: str) -> list[str]:
    """Return the id of the help page that the user named, in a list.

    If they typed a question instead, return the ids of the pages that answer it, best first.
    """
    wanted = _key(typed)
    for name, topic in _names():
        if _key(name) == wanted:
            return [topic]
    from spades_cli.explain.page_search import answering  # which a name need not wait for

    pages = [*map(_as_written, (*RULES, *FAMILIES, *GUIDES))]
    if topics := answering(typed, pages):
        return topics
    near = suggestion(typed.lower(), [name.lower() for name, _ in _names()])
    raise SpadesError(f"There is no page on {typed!r}.{near}", Button("See the topics", "explain"))


def _as_written(topic: str) -> Page:
    """Return a help page's raw text for searching, with placeholders removed.

    The page's alternative names are added to its title.
    """
    page = page_file(topic)
    text = re.sub(r"\{\w+\}", "", f"{page.get('brief', '')} {page.get('text', '')}")
    return Page(topic, " ".join([page["title"], *page.get("also", ())]), text)


def _key(name: str) -> str:
    """Return a name in a standard form for matching, so that "What is a bag?" matches "bags"."""
    bare = re.sub(r"^(what( is| are| does|'?s) )?((an?|the) )?| mean\b|[?']", "", tidy(name))
    return squeezed(bare).removesuffix("s")


def pages_on(typed: str, rules: RuleSet) -> list[Page]:
    """Return the page that the user asks for or, for "all", the page of each rule in force."""
    if typed == "all":
        return [page_on(rule, rules) for rule in Rule if rulebook.in_force(rule, rules)]
    best, *others = find_topics(typed)
    return [page_on(best, rules)._replace(see_also=tuple(others))]


def page_on(topic: str, rules: RuleSet) -> Page:
    """Return the page on a topic, given its id, as it reads under this rule set."""
    if topic in RULES:
        return rulebook.rule_page(RULES[topic], rules)
    if topic in FAMILIES:
        return _technique_page(topic, rules)
    if topic in GUIDES:
        return _guide(topic, rules)
    return _term_page(topic, rules)


def _term_page(term: str, rules: RuleSet) -> Page:
    """Return a term's meaning, followed by the page of any rule that goes by the same name."""
    meaning = f"{term.capitalize()}: {terms()[term]}."
    for rule in Rule:
        if _key(term) in map(_key, rulebook.source(rule)["also"]):
            page = rulebook.rule_page(rule, rules)
            return page._replace(text=f"{meaning}\n\n{page.text}")
    return Page(
        term, term.capitalize(), meaning, button=Button("The other terms", "explain glossary")
    )


def _technique_page(name: str, rules: RuleSet) -> Page:
    page = technique_pages.technique(name)
    record, button = "", Button("Take the lessons on playing with no partner", "learn solo")
    if name in IN_THE_COURSE:
        agreed, tried = technique_pages.borne_out(name)
        record = f"The coach agrees with this in {agreed / tried:.0%} of {tried} positions."
        button = Button("Practise it", f"drill {name}")
    maxim = f"An old maxim: {page.maxim}" if page.maxim else ""
    is_out_of_place = name in IN_THE_COURSE and not rules.partners
    warning = "This page is written for the game with partners." if is_out_of_place else ""
    paragraphs = warning, page.brief, page.text, maxim, record
    view = technique_pages.example(name)
    return Page(
        name,
        page.title,
        "\n\n".join(filter(None, paragraphs)),
        example=(*position_lines(view), saying(view, by_the_playbook(view))),
        button=button,
    )


def _guide(name: str, rules: RuleSet) -> Page:
    page = rulebook.in_form(written("guides", f"{name}.toml"), rules)
    wording = rulebook.wording(rules)
    rows = list(page.get("terms", {}).items())
    for rule, (event, points) in page.get("scores", {}).items():
        if rulebook.in_force(Rule(rule), rules):
            rows.append((event.format_map(wording), points.format_map(wording)))
    if name == STRATEGY and not rules.partners:
        pages = map(technique_pages.technique, technique_pages.chapter(Family.ALONE).techniques)
        rows = [(each.title, each.brief) for each in pages]
    elif name == STRATEGY:
        rows = [
            (family.capitalize(), technique_pages.chapter(family).brief)
            for family in COURSE_FAMILIES
        ]
    text = unwrapped(page.get("text", "").format_map(wording))
    button = Button(**page["button"]) if "button" in page else None
    return Page(name, page["title"], text, tuple(rows), button=button)
