"""The coach's hints and reviews, as the tables and the study board show them."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from .. import analysis, block
from .._support.words import SUITS, capital, counted, listed, percent
from ..analysis import Choice, Decision, Hint
from ..analysis.options import move_name
from ..analysis.reviewing import GRADES, hindsight, review_step
from ..drawing.charts import number
from ..drawing.markup import Markup, join, table, tag, unbroken
from ..drawing.pieces import face
from ..position import CribbagePosition, Position
from ..position.games import Move, written
from ..sessions.study import StudyPlace
from ..tile import DOUBLE_SIX, Tile, Tiles, tiles
from .controls import Controls, cards, folded, group, heading, quiet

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


def _hindsight(values: Mapping[Move, int]) -> Markup:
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
    grade, move = choice.grade, choice.chosen.move
    did = f"{'discarded' if isinstance(move, Tiles) else 'played'} {named(move)}"
    if not isinstance(move, Tiles) and not isinstance(choice.view, block.View):
        did += f" on a count of {choice.view.count}"
    verdict = f"{_MARKS[grade]} {capital(_TALLIES.get(grade, grade))}: You {did}"
    first, *reasons = (tag("p", _labelled(line, move)) for line in _seen(choice) if line)
    more = join(not unfolded and reasons, isinstance(choice, Decision) and _afterwards(choice))
    return tag(
        "div",
        tag("b", verdict, class_=f"dl-{grade}"),
        first,
        unfolded and reasons,
        grade not in ("best", "close") and bool(choice.cost) and _example(choice.chosen),
        more and folded(f"More about {named(move)}", tag("div", more, class_="dl-judgement")),
        class_="dl-judgement",
    )


def _seen(choice: Choice) -> list[str]:
    """What could be seen at the time, one point to a line."""
    chosen, best, likeliest = choice.chosen, choice.best, choice.likeliest
    if chosen.for_the_game:
        return ["On what could be seen: the best choice.", chosen.for_the_game]
    if choice.cost:
        better = move_name(choice.view, best.move)
        verdict = f"{better} was better by {number(choice.cost)} points on average."
    else:
        verdict = "the best choice." if choice.grade == "best" else "the best choice for points."
    said = [f"On what could be seen: {verdict}"]
    chance = ""
    if likeliest and likeliest.chance is not None and chosen.chance is not None:
        had, most = percent(chosen.chance), percent(likeliest.chance)
        could = "" if choice.grade == "best" or had == most else f", and could have been {most}"
        chance = f"The chance of winning the game was {had}{could}."
    grading = chance if choice.grade == "best" else f"{chance} {choice.band}"
    if choice.grade != "best" and choice.chance_lost is not None:
        # Only the first line is always on show, and its points would seem to belie the grade.
        said, grading = [f"{said[0]} {grading}"], ""
    if choice.cost:
        said.append(f"As for your choice: {chosen.reason}")
    if likeliest and likeliest.for_the_game:
        said.append(likeliest.for_the_game)
    return [*said, grading.strip()]


def _afterwards(decision: Decision) -> Markup:
    worth = number(decision.hindsight_chosen, signed=True)
    other = "nothing did better"
    if decision.hindsight_best > decision.hindsight_chosen:
        most = number(decision.hindsight_best, signed=True)
        other = f"{named(decision.hindsight_move)} was worth {most}"
    return quiet(f"In hindsight, with every tile face up: it was worth {worth}, and {other}.")


def on_study(ui: Controls, place: StudyPlace, play: Callable[[object], None]) -> Markup:
    """My last choice graded, the moves ranked, any hindsight, and what the opponent may hold."""
    now = place.shown
    last = review_step(now, len(now.steps) - 1) if now.steps else None
    said = [last and tag("div", judged(last), class_="dl-graded")]
    if now.over:
        return join(said)

    def try_it(hint: Hint) -> Markup:
        move, label = written(hint.move), f"Try {named(hint.move)}"
        return ui.button("Try it", partial(play, move), key=f"try {move}", aria_label=label)

    chair = (now.turned() if now.turn == 1 - now.seat else None) or now
    if len(chair.view.moves) > 1:
        if chair is not now:
            said.append(tag("p", "From your opponent's chair: “you” here is that player."))
        said.append(hints(ui, analysis.hints(chair.view), try_it))
        if values := hindsight(chair):
            said.append(_hindsight(values))
    if now.view.their_size:
        said.append(_may_hold(now, Tiles() if now.is_open else place.face_up))
    return join(said)


def _may_hold(position: Position, known: Tiles) -> Markup:
    chance = partial(analysis.chance_of_holding, position.view, known=known)

    def odds(what: Markup, among: Sequence[Tile]) -> Markup:
        """A chance under its subject. It is never rounded to certainty."""
        found = chance(among)
        whole = round(100 * found) if found in (0, 1) else min(max(round(100 * found), 1), 99)
        return tag("span", what, tag("span", f"{whole}%"))

    possible = [tile for tile in DOUBLE_SIX if chance([tile])]
    if isinstance(position, CribbagePosition):
        possible.sort(key=sum)
        title = "The chance of at least one tile of each total"
        kinds = {str(n): [tile for tile in DOUBLE_SIX if tile.pips == n] for n in range(13)}
    else:
        title = "The chance of at least one tile in each suit"
        kinds = {capital(name): [t for t in DOUBLE_SIX if n in t] for n, name in enumerate(SUITS)}
    tiles = (odds(face(*tile).scaled(0.6).svg(str(tile)), [tile]) for tile in possible)
    given = ", and the tiles that you entered" if known else ""
    return join(
        group("Tiles that your opponent may hold, and the chance of each", tiles, "dl-odds"),
        group(title, (odds(tag("b", name), among) for name, among in kinds.items()), "dl-odds"),
        quiet(f"Every hand counts alike if it fits what you could see{given}."),
    )
