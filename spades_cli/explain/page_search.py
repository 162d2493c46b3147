"""This module finds the pages that answer a question, with SQLite's full-text search."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import closing
from itertools import pairwise

from spades_cli.explain.page_files import written
from spades_cli.explain.rulebook import Page
from spades_cli.store.sqlite_utils_import import Database

WORDING = 0.5
"""This is the weight given to a question's match with a page's sample questions.

A match with the page as a whole has a weight of 1.
"""
CLOSE = 0.6
"""A page is listed among the results only if it scores at least this fraction of the top score."""
MOST_PAGES, MOST_WORDS = 4, 40


def answering(question: str, pages: Iterable[Page]) -> list[str]:
    """Return the ids of the help pages that answer a question, best first. There may be none.

    A page must contain over half of the question's words, not counting common words.
    """
    index = written("questions.toml")
    typed = re.findall(r"\w+", _bare(question))[:MOST_WORDS]
    words = [word for word in dict.fromkeys(typed) if word not in index["common_words"].split()]
    if not words:
        return []
    asks = {topic: _bare(text) for topic, text in index["asks"].items()}
    with closing(Database(memory=True, execute_plugins=False)) as db:
        whole = ({"topic": p.topic, "text": f"{p.title} {asks[p.topic]} {p.text}"} for p in pages)
        each_ask = ({"topic": t, "text": ask} for t in asks for ask in asks[t].split(";"))
        by_page, by_ask = (_searcher(db, *pair) for pair in (("pages", whole), ("asks", each_ask)))
        found = Counter(topic for word in words for topic in by_page([word]))
        # Common words, and their order, tell "when should I bid nil" from "what if I bid nil".
        wording = by_ask([*typed, *map(" ".join, pairwise(typed))])
        subject = by_page(words)
    scores = {
        topic: score + WORDING * wording.get(topic, 0)
        for topic, score in subject.items()
        if 2 * found[topic] > len(words)
    }
    best = max(scores.values(), default=0)
    ranked = sorted(scores, key=lambda topic: -scores[topic])
    return [topic for topic in ranked if scores[topic] >= CLOSE * best][:MOST_PAGES]


def _bare(text: str) -> str:
    """Return the text in small letters and without apostrophes, which people often leave out."""
    return re.sub("['\N{RIGHT SINGLE QUOTATION MARK}]", "", text.lower())


def _searcher(
    db: Database, name: str, rows: Iterable[dict[str, str]]
) -> Callable[[Iterable[str]], dict[str, float]]:
    """Index some help texts, and return a function that searches them.

    The function takes phrases, and returns a relevance score for each topic that matches any.
    """
    table = db.table(name).insert_all(rows).enable_fts(["text"], tokenize="porter")

    def search(phrases: Iterable[str]) -> dict[str, float]:
        hits = table.search(" OR ".join(f'"{each}"' for each in phrases), include_rank=True)
        return {hit["topic"]: -hit["rank"] for hit in reversed(list(hits))}

    return search
