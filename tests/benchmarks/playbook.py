"""`make playbook`: how often the engine bears out each technique, and the course's positions.

A position that the engine still confirms is kept, so that the course changes only where it must.
"""

from itertools import islice
from statistics import median

from spades_cli import engine
from spades_cli.coach.advice import advised, judge
from spades_cli.coach.findings import Grade
from spades_cli.explain.technique_pages import CONFIRMED
from spades_cli.game.legality import legal_actions
from spades_cli.game.seats import SEATS
from spades_cli.records.formats.saved_hand import FORMAT, inline, read_saved, saved_hand_fields
from spades_cli.records.notation import by_side
from spades_cli.techniques.equal_cards import equals, lowest_equal
from spades_cli.techniques.playbook import by_the_playbook
from tests.benchmarks.occasions import CLEAR_LEAD, is_clear, occasions
from tests.benchmarks.renewal import renew
from tests.learn.printed_rules import gives_the_answer

SEED, TRIED, POSITIONS = 2027, 100, 3


def is_borne_out(view):
    return advised(view) in equals(view, by_the_playbook(view).action)


def teaches(name, steps):
    """Whether the technique is clearly right, and a guess would most likely be wrong."""
    view = steps[-1].after.mover
    tip = by_the_playbook(view)
    if not (tip.technique == name and gives_the_answer(view) and is_clear(view)):
        return False
    if not view.table.playing:  # where most guesses are wrong anyway
        return True
    others = {lowest_equal(view, each) for each in legal_actions(view)}
    others.remove(lowest_equal(view, tip.action))
    passable = sum(judge(view, each).grade == Grade.GOOD for each in others)
    return passable <= len(others) // 3


def is_promising(steps):
    """Whether the network thinks that most other moves lose something. This saves many searches."""
    best, *others = engine.ranked_priors(steps[-1].after.mover)
    return best.points - median(each.points for each in others) >= CLEAR_LEAD / 2


def renewed(name, old):
    views = [steps[-1].after.mover for steps in islice(occasions(name, SEED), TRIED)]
    borne_out, usual = sum(map(is_borne_out, views)), median(len(view.cards) for view in views)

    def suits(steps):
        """Clear cases are commonest in the last tricks, but there an idea is hard to recognise."""
        return len(steps[-1].after.mover.cards) >= usual - 1 and teaches(name, steps)

    old_positions = old["positions"] if old else []
    earlier = (read_saved({"format": FORMAT} | position).steps for position in old_positions)
    kept = [steps for steps in earlier if suits(steps)]
    hopeful = filter(is_promising, occasions(name, SEED + 1, usual - 1))
    fresh = (steps for steps in hopeful if steps not in kept and suits(steps))
    positions = [*kept, *islice(fresh, POSITIONS - len(kept))]
    print(f"{name:22} borne out {borne_out} of {TRIED}; kept {len(kept)} positions", flush=True)
    saved = list(map(_saved, sorted(positions, key=len)))
    return {"borne_out": borne_out, "tried": TRIED, "positions": saved}


def _saved(steps):
    rules, standing = steps[0].before.rules, steps[0].before.standing
    fields = {
        "score": any(standing.score) and by_side(standing.sides, standing.score),
        "rules": rules.differences(),
        "hands": [saved_hand_fields(steps, SEATS)],
    }
    return {key: value for key, value in fields.items() if value}


def written(name, section):
    lines = [f"[{name}]", *(f"{key} = {section[key]}" for key in ("borne_out", "tried"))]
    for position in section["positions"]:
        lines += ["", f"[[{name}.positions]]"]
        lines += [f"{key} = {inline(position[key])}" for key in position if key != "hands"]
        lines += [f"hands = [{inline(*position['hands'])}]"]
    return "\n".join(lines)


if __name__ == "__main__":
    renew(CONFIRMED, "# Written by `make playbook`.", renewed, written)
