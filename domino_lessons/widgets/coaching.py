"""The coach's hints and reviews, as the tables and the study board show them."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from .. import block
from .._support.words import capital, counted, listed
from ..analysis import Choice, Decision, Hint
from ..analysis.ranking import percent
from ..analysis.reviewing import GRADES
from ..drawing.charts import number
from ..drawing.markup import Markup, join, table, tag, unbroken
from ..drawing.pieces import face
from ..position.games import Move, written
from ..tile import Tile, Tiles, tiles
from .controls import Controls, cards, folded, heading, quiet

SHOWN_AT_ONCE = 4
_FACE = re.compile(r"\b([0-6])-([0-6])\b")
_MARKS = {"best": "✓", "close": "✓", "slip": "›", "mistake": "!", "blunder": "✗"}
_TALLIES = {"best": "best move", "close": "close call"}


def named(move: Move) -> str:
    """A move of either game, in words."""
    if isinstance(move, block.Move):
        against = "" if move.end is None else f" against the {move.end}"
        return f"{move.tile}{against}" if move.tile else "go"
    return listed(f"the {tile.pips} ({tile})" for tile in tiles(move)) if move else "go"


def _labelled(text: str, move: Move) -> Markup:
    """The coach's words about a move. Cribbage's tiles go by their totals, as they are labelled."""
    return unbroken(text if isinstance(move, block.Move) else _by_totals(text))


def _by_totals(text: str) -> str:
    text = _FACE.sub(lambda found: f"the {int(found[1]) + int(found[2])}", text)
    return ". ".join(map(capital, text.split(". ")))


def says(*words: object) -> Markup:
    """All that the coach says, as one block, which a wide projector puts beside the tiles."""
    return tag("div", said, class_="dl-coach") if (said := join(*words)) else Markup()


def _card(move: Move, *words: object, button: object) -> Markup:
    move = move.tile if isinstance(move, block.Move) else move
    drawn = (face(*tile, upright=False).scaled(0.7).svg() for tile in tiles(move or ()))
    return tag("li", drawn, tag("div", *words, class_="dl-grow"), button)


def _example(hint: Hint) -> Markup:
    """A hand against which this move does worse than the best, folded away."""
    if (example := hint.example) is None:
        return Markup()
    supposed = (f"Suppose that your opponent holds {listed(example.hand)}.", *example.lines)
    said = [tag("div", _labelled(sentence, hint.move)) for sentence in supposed]
    hand = tag("div", (face(*tile).scaled(0.5).svg() for tile in example.hand))
    story = tag("div", said[0], hand, said[1:], class_="dl-example")
    return folded(f"How {named(hint.move)} may turn out", story)


def hints(
    ui: Controls, ranked: Sequence[Hint], beside: Callable[[Hint], object] = lambda hint: None
) -> Markup:
    """The moves, best first, each with its worth and a reason. `beside` gives one its button."""

    def card(hint: Hint) -> Markup:
        worth = f"{capital(named(hint.move))}: {number(hint.value, signed=True)}"
        if hint.chance is not None:
            worth += f", and {percent(hint.chance)} to win the game"
        reason = tag("div", _labelled(hint.reason, hint.move))
        return _card(hint.move, tag("b", worth), reason, _example(hint), button=beside(hint))

    advised, *others = sorted(ranked, key=lambda hint: not hint.for_the_game)
    ui.spoken.append(f"The coach suggests {named(advised.move)}. {advised.reason}")
    each = [card(hint) for hint in (advised, *others)]
    order = "Best first."
    if advised.for_the_game:
        order = "The likeliest to win is first, and the rest are in order of points."
    key = f"{order} Plus is points that you win on average, and minus is points that you lose."
    if advised.chance is not None:
        key += " The chances are estimates."
    return join(
        ui.message(_by_totals(advised.for_the_game), tone="hint"),
        tag("div", key, class_="dl-label"),
        cards(each[:SHOWN_AT_ONCE]),
        len(each) > SHOWN_AT_ONCE and folded("The other choices", cards(each[SHOWN_AT_ONCE:])),
    )


def hindsight(values: Mapping[Move, int]) -> Markup:
    """What each move is worth with every tile face up, set apart from the advice."""
    ranked = sorted(values, key=lambda move: -values[move])
    return tag(
        "div",
        tag("b", "In hindsight, with every tile face up"),
        quiet("You could not see this, so it is no test of a decision."),
        table(["Move", "Points"], ([named(m), number(values[m], signed=True)] for m in ranked)),
        class_="dl-hindsight",
    )


def review(
    ui: Controls,
    choices: Mapping[str, Sequence[Choice]],
    replay: Callable[[int], object],
    button: str = "Replay from here",
) -> Markup:
    """For each named player, a tally of their grades, and then the choice that mattered most."""

    def card(choice: Choice, *, unfolded: bool = False) -> Markup:
        again = ui.button(button, partial(replay, choice.step), key=f"replay {choice.step}")
        return _card(choice.chosen.move, judged(choice, unfolded=unfolded), button=again)

    def section(name: str, made: Sequence[Choice]) -> Markup:
        grades = [choice.grade for choice in made]
        tally = listed(counted(grades.count(g), _TALLIES.get(g, g)) for g in GRADES if g in grades)
        summary = join(
            name != "You" and heading(f"{name}, here are your choices."),
            ui.message(f"Going by what could be seen: {tally}.", tone="hint"),
        )
        worst = max(made, key=lambda choice: choice.importance)
        if worst.grade in ("best", "close"):
            return join(summary, cards(map(card, made)))
        others = [card(choice) for choice in made if choice is not worst]
        whose = "The" if name == "You" else f"{name}'s"
        return join(
            summary,
            tag("div", "The choice that mattered most", class_="dl-label"),
            cards(card(worst, unfolded=True)),
            others and folded(f"{whose} other choices, in order", cards(others)),
        )

    if not any(choices.values()):
        return ui.message("There was never more than one move to choose from.", tone="hint")
    return join(section(name, made) for name, made in choices.items() if made)


def judged(choice: Choice, *, unfolded: bool = False) -> Markup:
    """One choice with its grade and what was better. Unless `unfolded`, why is folded away."""
    grade, chosen = choice.grade, choice.chosen
    verdict = f"{_MARKS[grade]} {capital(_TALLIES.get(grade, grade))}: You {_did(choice)}"
    first, *reasons = (tag("p", _labelled(line, chosen.move)) for line in _seen(choice) if line)
    after = isinstance(choice, Decision) and quiet(_afterwards(choice))
    more = join(not unfolded and reasons, after)
    return tag(
        "div",
        tag("b", verdict, class_=f"dl-{grade}"),
        first,
        unfolded and reasons,
        grade not in ("best", "close") and bool(choice.cost) and _example(chosen),
        bool(more)
        and folded(f"More about {named(chosen.move)}", tag("div", more, class_="dl-judgement")),
        class_="dl-judgement",
    )


def _did(choice: Choice) -> str:
    move, view = choice.chosen.move, choice.view
    if isinstance(move, Tiles):
        return f"discarded {named(move)}"
    if isinstance(view, block.View):
        return f"played {named(move)}"
    return f"played {named(move)} on a count of {view.count}"


def _seen(choice: Choice) -> list[str]:
    """What could be seen at the time, one point to a line."""
    chosen, best, likeliest = choice.chosen, choice.best, choice.likeliest
    if chosen.for_the_game:
        return ["On what could be seen: the best choice.", chosen.for_the_game]
    if choice.cost:
        better = written(best.move) if isinstance(best.move, Tile) else named(best.move)
        if isinstance(best.move, Tiles):
            better = f"discarding {listed(best.move)}"
        verdict = f"{better} was better by {number(choice.cost)} points on average."
    else:
        verdict = "the best choice." if choice.grade == "best" else "the best choice for points."
    said = [f"On what could be seen: {verdict}"]
    grading = _chance(choice) if choice.grade == "best" else f"{_chance(choice)} {choice.band}"
    if choice.grade != "best" and choice.chance_lost is not None:
        # Only the first line is always on show, and its points would seem to belie the grade.
        said, grading = [f"{said[0]} {grading}"], ""
    if choice.cost:
        said.append(f"As for your choice: {chosen.reason}")
    if likeliest and likeliest.for_the_game:
        said.append(likeliest.for_the_game)
    return [*said, grading.strip()]


def _chance(choice: Choice) -> str:
    chosen, likeliest, grade = choice.chosen, choice.likeliest, choice.grade
    if likeliest and likeliest.chance is not None and chosen.chance is not None:
        had, most = percent(chosen.chance), percent(likeliest.chance)
        could = "" if grade == "best" or had == most else f", and could have been {most}"
        return f"The chance of winning the game was {had}{could}."
    return ""


def _afterwards(decision: Decision) -> str:
    worth = number(decision.hindsight_chosen, signed=True)
    other = "nothing did better"
    if decision.hindsight_best > decision.hindsight_chosen:
        most = number(decision.hindsight_best, signed=True)
        other = f"{named(decision.hindsight_move)} was worth {most}"
    return f"In hindsight, with every tile face up: it was worth {worth}, and {other}."
