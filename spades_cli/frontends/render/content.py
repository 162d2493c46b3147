"""This module turns the content of any message into a Rich renderable."""

from typing import assert_never

from rich.console import RenderableType
from rich.text import Text

from spades_cli.app import messages as said
from spades_cli.app.setup import Setup
from spades_cli.coach.review import Decision
from spades_cli.explain.commentary import Commentary
from spades_cli.explain.rulebook import Page
from spades_cli.frontends.render import cards, coaching, notes, pages, review, scores
from spades_cli.frontends.render.invitation import invitation_shown
from spades_cli.frontends.render.text import styled, topic_names
from spades_cli.game.rule_ids import Refusal


def rendered(content: said.Content, reader: said.Reader) -> RenderableType:
    match content:
        case str():
            return styled(content)
        case Refusal(rule, reason):
            return Text.assemble(styled(reason), " ", topic_names([rule], reader.full_screen))
        case said.Listing(rows) | said.Help(rows):
            return pages.listing(rows)
        case said.SettingsMenu(settings):
            return pages.settings_sheet(settings)
        case said.Invitation(link):
            return invitation_shown(link)
        case Setup():
            return pages.setup_sheet(content)
        case Page():
            return pages.page_shown(content)
        case said.Topics(rules):
            return pages.topic_list(rules)
        case said.HouseRules(rules):
            return pages.house_rules(rules, reader.full_screen)
        case Commentary():
            return notes.move_notes(content, reader)
        case said.HandScore(last):
            return scores.hand_score(last, reader)
        case said.ScoreSheet():
            return scores.score_sheet(content, reader)
        case said.OwnCards(view):
            return styled(cards.hand_text(view, reader.settings["sort"]))
        case said.Dealt(view):
            return styled(
                f"  {view.seat.label:<5} {cards.hand_text(view, reader.settings['sort'])}"
            )
        case said.CardsOut(view):
            return cards.cards_out(view, reader)
        case said.TricksSoFar(table):
            return cards.tricks_so_far(table, reader)
        case said.Advice(view, hint):
            return coaching.hint_shown(view, hint, reader)
        case said.Judgement():
            return coaching.verdict_shown(content, reader)
        case Decision():
            return coaching.decision_shown(content, reader)
        case said.Report():
            return review.review_shown(content, reader)
        case _:
            assert_never(content)
