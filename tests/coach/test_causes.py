"""The coach's reason is what a move gains and how, and it can show it, read hands and plan."""

import re

import pytest

from spades_cli.app.follow_up import Advice
from spades_cli.coach.advice import guesses_at, hint, judge, opinion_on
from spades_cli.coach.demonstration import demonstrate
from spades_cli.coach.findings import ClueKind
from spades_cli.coach.hand_reading import readings
from spades_cli.coach.planning import plan_for
from spades_cli.explain.advice_text import drawback_text, reason_text, verdict_text
from spades_cli.explain.plan_text import plan_lines
from spades_cli.game.form import PARTNERSHIP
from spades_cli.game.knowledge import holders
from spades_cli.game.match import step
from spades_cli.game.rule_ids import Rule
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.scoring import Goal, Standing
from spades_cli.game.seats import Seat
from spades_cli.present.read_and_plan import plan_panel, read_panel
from spades_cli.techniques.playbook import FOLLOWS, LEADS
from spades_cli.techniques.purposes import PURPOSES, Way
from spades_cli.techniques.technique import id_of
from tests.app.user import User, context, playing, text_of
from tests.benchmarks.teaching import is_misnamed
from tests.support import SOUTH, act, begin, ending, play_on, random_hand, spades

# East's ace has the trick. The king is then the top heart, and nobody has a spade to trump it.
UNDER_THE_ACE = {"hand": "KH 3H AC", "trick": "5H 6H AH", "out": "QH JH 9H 8H"}


def under_the_ace(bids):
    return ending(**UNDER_THE_ACE, bids=bids, taken=(3, 2, 3, 2))


def test_every_technique_of_card_play_has_a_purpose():
    assert set(PURPOSES) == set(map(id_of, (*LEADS, *FOLLOWS)))


def test_a_king_is_kept_when_its_trick_is_needed():
    view = under_the_ace(bids=(4, 2, 4, 1)).mover
    reason = hint(view).reason
    assert (reason.action, reason.technique) == (act("3H"), "play-low")
    assert reason.mechanism.happening == (Way.KEPT_CARD, "KH")
    assert "to make your bid: if you keep K♥, it wins a trick later" in reason_text(view, reason)


def test_the_same_king_is_thrown_when_its_trick_would_be_a_bag():
    view = under_the_ace(bids=(3, 2, 3, 1)).mover
    verdict = judge(view, act("3H"))
    assert (verdict.best, verdict.reason.mechanism.happening.subject) == (act("KH"), "KH")
    assert "bags: if you keep K♥, it wins an unwanted trick later" in verdict_text(view, verdict)


def test_a_technique_for_winning_tricks_is_not_named_to_a_player_on_nil():
    view = ending("KH 3H 2C", "5H 6H 9H", bids=(5, 3, 0, 3), taken=(4, 3, 0, 3)).mover
    reason = hint(view).reason
    assert (reason.action, reason.technique) == (act("3H"), "highest-loser")
    assert reason_text(view, reason).endswith("With K♥, your nil takes this trick.")


def test_when_nothing_is_at_stake_the_hint_is_one_line_and_names_no_technique():
    view = ending("2H 2D", "AC 3C 4C", out="3H 3D", bids=(3, 3, 3, 3), taken=(3, 3, 3, 2)).mover
    reason = hint(view).reason
    assert re.fullmatch(
        r"Throw 2[♥♦]\. Little is at stake here\.",
        reason_text(view, reason),
    )
    assert reason.technique is None


@pytest.mark.parametrize("number", range(-6, 0))
def test_a_named_technique_is_for_what_the_move_gains(number):
    assert not is_misnamed(number)


def test_a_wrong_answer_is_told_what_goes_wrong_but_not_the_right_card():
    view = under_the_ace(bids=(4, 2, 4, 1)).mover
    said = drawback_text(view, judge(view, act("KH")))
    assert ("K♥" in said, "3♥" in said) == (True, False)


# show


def shown(match, real):
    reason = judge(match.mover, act("KH")).reason
    return demonstrate(match.mover, reason.comparison, reason.mechanism, match if real else None)


def test_a_demonstration_is_a_possible_deal_that_shows_the_point():
    match = under_the_ace(bids=(4, 2, 4, 1))
    better, worse, _, is_real = shown(match, real=False)
    assert (act("KH") in better.winners, act("KH") in worse.winners, is_real) == (
        True,
        False,
        False,
    )
    assert better.holders == worse.holders
    assert all(better.holders[card] in seats for card, seats in holders(match.mover).items())


def test_the_real_cards_are_shown_if_they_make_the_point_and_are_played_legally():
    match = under_the_ace(bids=(4, 2, 4, 1))
    found = shown(match, real=True)
    assert found.is_real
    for play in [play for trick in found.better.tricks for play in trick][3:]:
        match = step(match, play).after
    assert match.table.need(PARTNERSHIP.side_of(SOUTH)) == 0


def test_an_error_that_went_unpunished_is_shown_on_a_guess_and_says_so(log):
    matches = (
        ending(**UNDER_THE_ACE, bids=(4, 2, 4, 1), taken=(3, 2, 3, 2), seed=seed)
        for seed in range(30)
    )
    match = next(m for m in matches if (found := shown(m, real=True)) and not found.is_real)
    verdict = judge(match.mover, act("KH"))
    advice = Advice(match.mover, verdict.reason, verdict.choices, match)
    said = text_of(User(advice.show(context(log), SOUTH).screen).said)
    assert "On the real cards, it made no such difference. This is only a guess" in said


def test_show_steps_through_both_cards_with_every_hand_open(log):
    match = under_the_ace(bids=(4, 2, 4, 1))
    verdict = judge(match.mover, act("KH"))
    screen = Advice(match.mover, verdict.reason, verdict.choices).show(context(log), SOUTH).screen
    user = User(screen)
    assert "only a guess" in text_of(user.said)
    assert [len(player.cards) for player in user.frame.scene.players] == [3, 2, 2, 2]
    said = ""
    while user.prompt != "Press Enter to go back.":
        said += user.say("")
    with_the_king, with_the_three = said.split("Now the better card, 3♥.")
    assert "your K♥ wins no trick" in with_the_king
    assert "your side is set" in with_the_king
    assert "your K♥ wins a trick" in with_the_three
    assert "your side makes its bid" in with_the_three
    assert "only watch" in user.say("QS")


@pytest.mark.hasty_coach
@pytest.mark.parametrize("word", ["show", "figures", "read", "plan"])
def test_during_a_hand_each_word_is_an_aid(log, word):
    User(playing(play_on(begin(log, 4), 1))).send(word)
    assert log.timeline(1).helped


@pytest.mark.hasty_coach
@pytest.mark.parametrize("moves", [0, 1, 13, 14])
def test_each_word_has_an_answer_at_the_bid_and_at_the_first_and_last_cards(log, moves):
    user = User(playing(play_on(begin(log, 4), moves)))
    assert all(user.send(word) for word in ("figures", "read", "plan", "show"))


@pytest.mark.hasty_coach
def test_a_replay_shows_nothing_of_a_hand_that_is_not_over(log):
    play_on(begin(log, 4), 5)
    assert spades("replay", "--step", typed="end\nshow\nfigures").flat.count("has to wait") == 2


# read and plan


@pytest.mark.hasty_coach
@pytest.mark.parametrize("seed", range(12))
def test_what_read_calls_sure_is_so_and_each_reading_has_a_clue(seed):
    match = random_hand(STANDARD, seed, 30 + seed)
    for holder, card, is_sure, clues in readings(match.mover, guesses_at(match.mover)):
        assert clues
        assert card in match.hands[holder] or not is_sure
        voids = [clue.seat for clue in clues if clue.kind == ClueKind.VOID]
        assert not any(STANDARD.deck.of_suit(match.hands[s], card[1]) for s in voids)


def test_read_places_the_ace_of_spades_with_a_high_bidder_beside_a_nil():
    match = next(
        match
        for seed in range(400)
        if (match := random_hand(STANDARD, seed, 0)).table.turn == Seat.N
        and "AS" not in match.hands[SOUTH]
    )
    table = match.table.after_bid(0).after_bid(7)
    said = text_of(read_panel(match.view(SOUTH)._replace(table=table)))
    assert "East probably has A♠, since partner bid nil and East bid 7." in said


@pytest.mark.parametrize(
    ("bids", "need", "advice"),
    [
        ((3, 2, 4, 1), "Your side needs 1 more trick, with 3 left", "once your bid is safe, duck"),
        ((3, 2, 3, 1), "Your side has made its bid", "They cannot be set, so duck"),
        ((3, 3, 3, 3), "Your side has made its bid", "so play for the set"),
    ],
)
def test_a_plan_says_what_is_sure_and_whether_to_set_or_duck(bids, need, advice):
    said = text_of(plan_panel(ending("AS KH 2C", bids=bids, taken=(3, 2, 3, 2)).mover))
    assert (need in said, "sure of 1 trick." in said, advice in said) == (True, True, True)


@pytest.mark.parametrize(
    ("made", "words"), [(1.0, "are hardly ever set"), (0.9, "are set only 10% of the time")]
)
def test_a_plan_gives_no_figure_for_a_set_that_hardly_ever_comes(made, words):
    view = ending("AS KH 2C", bids=(3, 3, 3, 3), taken=(3, 2, 3, 2)).mover
    plan = plan_for(view)._replace(odds={Goal(Rule.CONTRACT_MADE, view.rival): made})
    assert plan_lines(view, plan)[-1] == f"They need 2 more, and {words}, so duck, to avoid bags."


def test_points_that_move_in_step_share_the_worth_and_do_not_blow_it_up():
    standing = Standing((440, 470), (1, 8))
    view = ending(**UNDER_THE_ACE, bids=(3, 2, 3, 2), taken=(3, 2, 3, 2), standing=standing).mover
    analysis = opinion_on(view).analysis
    king, three = (sum(analysis.outlook(act(card)).worth.values()) for card in ("KH", "3H"))
    assert king - three == pytest.approx(analysis.gain(act("KH"), act("3H")).points, rel=0.2)
    assert max(map(abs, analysis.outlook(act("KH")).worth.values())) < 1000


def test_near_the_end_ducking_is_for_the_bags_of_the_side_that_is_near_the_penalty():
    """Their bid wins the match, unless two more bags cost them 100."""
    standing = Standing((440, 470), (1, 8))
    view = ending(**UNDER_THE_ACE, bids=(3, 2, 3, 2), taken=(3, 2, 3, 2), standing=standing).mover
    said = reason_text(view, hint(view).reason)
    assert "to give them bags" in said
    assert "2 more bags would cost them 100 points" in said
