"""Questions of counting, chance and averages."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import comb, perm
from typing import Annotated

from ..._support.words import SUITS, counted, listed, spelled
from ...drawing import table
from ...drawing.charts import number as figure
from ...tile import DOUBLE_SIX, tiles
from ..forms import Chance, Number, Options
from ..keys import NOT_EMPTY, BadKey, Half, Hand, Positive, Six, SomeTiles, Total, Words, between
from ..question import Question, TileRow, WrongAnswer

__all__ = ["chance_of_none", "choose", "interval", "mean", "more_deals", "starter_chance", "unseen"]

_OWN = "Your own tiles cannot be anywhere else, so leave them out."


def _odds(chance: Fraction) -> list[WrongAnswer]:
    """The ways that it happens, set against the ways that it does not."""
    why = "That compares the good cases with the bad ones. A chance compares them with all cases."
    return [WrongAnswer("odds-for-chance", chance / (1 - chance), why)] if chance < 1 else []


def unseen(hand: SomeTiles, number: Half) -> Question:
    """How many tiles of a suit are out of sight."""
    held = tiles(hand)
    mine = [tile for tile in held if number in tile]
    whole = "That is the whole suit, and you can see some of it."
    own = "That is how many you hold. How many does that leave?"
    return Question(
        prompt=f"Nothing has been played. How many tiles in the suit of {SUITS[number]} can you "
        "not see?",
        scene=[TileRow("Your tiles", held)],
        form=Number("Tiles"),
        answers=[7 - len(mine)],
        working=f"Every suit has 7 tiles and you hold {len(mine)}, which leaves {7 - len(mine)}.",
        hints=[
            "How many tiles does each suit have in the whole set?",
            "Take away those that you hold.",
        ],
        wrong_answers=[
            WrongAnswer("own-tiles-unseen", 7, whole, mine),
            WrongAnswer("", len(mine), own, mine),
        ],
        next_step="List the whole suit, with its double once, and cross off those that you hold.",
        oversights=[7 - len(mine) + 1],
    )


def chance_of_none(hand: Hand, number: Half, size: Annotated[int, between(1, 7)]) -> Question:
    """The chance that some unseen tiles include none of a suit."""
    held = tiles(hand)
    pool = DOUBLE_SIX.without(*held)
    safe = sum(number not in tile for tile in pool)
    right = Fraction(comb(safe, size), comb(len(pool), size))
    each = [Fraction(safe - i, len(pool) - i) for i in range(size)]
    product = " × ".join(f"{safe - i}/{len(pool) - i}" for i in range(size))
    drawn = "one tile" if size == 1 else f"{spelled(size)} tiles"

    def wrong_answers() -> Iterator[WrongAnswer]:
        why = "That is the chance for the first tile. The rest must miss too."
        yield WrongAnswer("", each[0], why)
        why = f"That is the chance that they get some {SUITS[number]}."
        yield WrongAnswer("opposite-chance", 1 - right, why)
        why = f"That draws from all 28. {_OWN}"
        yield WrongAnswer("own-tiles-unseen", Fraction(comb(21, size), comb(28, size)), why)
        why = "A tile once taken is not put back, so the chance changes each time."
        yield WrongAnswer("tiles-put-back", each[0] ** size, why)
        why = "Every tile must miss, so multiply the chances."
        yield from (WrongAnswer("chances-added", n, why) for n in (size * each[0], sum(each)))

    return Question(
        prompt=f"Your opponent takes {drawn} from those you cannot see. "
        f"What is the chance that they get no {SUITS[number]}?",
        scene=[TileRow("Your tiles", held)],
        form=Chance(),
        answers=[right],
        working=f"Of {len(pool)} unseen tiles, {safe} are not {SUITS[number]}. "
        f"The chance is {product}, or {float(right):.1%}.",
        hints=[
            f"How many tiles can you not see, and how many of those are not {SUITS[number]}?",
            "Multiply the chances tile by tile. Each tile taken leaves one fewer to choose from.",
        ],
        wrong_answers=[*wrong_answers(), *_odds(right)],
        next_step="Count the tiles that you cannot see, and how many of them would do. "
        "Then take the draws one at a time.",
    )


def starter_chance(six: Six, totals: Annotated[Sequence[Total], NOT_EMPTY]) -> Question:
    """The chance that the starter has one of some totals."""
    held = tiles(six)
    pool = DOUBLE_SIX.without(*held)
    good = [tile for tile in pool if tile.pips in totals]
    right = Fraction(len(good), len(pool))
    everywhere = sum(tile.pips in totals for tile in DOUBLE_SIX)
    mine = [tile for tile in held if tile.pips in totals]
    with_mine = Fraction(everywhere, 28), Fraction(everywhere, len(pool)), Fraction(len(good), 28)
    alike = "There are 13 totals, but some are on more tiles than others. Count tiles."
    return Question(
        prompt="You were dealt these tiles. "
        f"What is the chance that the starter has a total of {listed(totals, 'or')}?",
        scene=[TileRow("Your tiles", held, totals=True)],
        form=Chance(),
        answers=[right],
        working=f"Of the {len(pool)} tiles that you cannot see, {len(good)} will do "
        f"({listed(good) or 'none'}): {len(good)}/{len(pool)}.",
        hints=[
            "List the tiles in the set that would do, and cross off any that you hold.",
            "Every tile that you cannot see is equally likely.",
        ],
        wrong_answers=[
            *(WrongAnswer("own-tiles-unseen", chance, _OWN, mine) for chance in with_mine),
            WrongAnswer("opposite-chance", 1 - right, "That is the chance that it does not."),
            WrongAnswer("totals-alike", Fraction(len(set(totals)), 13), alike),
            *_odds(right),
        ],
        oversights=[Fraction(len(good) + 1, len(pool))],
    )


def choose(among: Annotated[int, between(1, 40)], size: Annotated[int, between(1, 14)]) -> Question:
    """How many ways there are to choose some tiles."""
    if size > among:
        raise BadKey("size", f"You cannot choose {size} from {among}.")
    picks, orders, right = perm(among, size), perm(size), comb(among, size)
    in_order = "That counts the same tiles again in each different order."
    put_back = "A tile once chosen cannot be chosen again."
    times = f"That is {among} × {size}. Pick one tile at a time instead."
    product = " × ".join(str(among - i) for i in range(size))
    return Question(
        prompt=f"In how many different ways can you choose {spelled(size)} tiles from {among}?",
        form=Number("Ways"),
        answers=[right],
        working=f"Picking one at a time gives {product} = {picks:,}.\n"
        f"That counts each choice in {orders:,} different orders.\n"
        f"So there are {picks:,} ÷ {orders:,} = {right:,} choices.",
        hints=[
            "How many choices are there for the first tile? And then for the next?",
            "The same tiles in another order are the same choice. "
            f"In how many orders can you put {spelled(size)} tiles?",
        ],
        wrong_answers=[
            WrongAnswer("order-counted", picks, in_order),
            WrongAnswer("tiles-put-back", among**size, put_back),
            WrongAnswer("", among * size, times),
        ],
    )


def mean(
    scores: Annotated[Sequence[int], NOT_EMPTY], times: Sequence[Positive], of: Words = "Hands"
) -> Question:
    """The mean of some scores that each occur so many times."""
    if len(times) != len(scores):
        raise BadKey("times", f"It needs {counted(len(scores), 'number')}, one for each score.")
    rows = list(zip(scores, times, strict=True))
    total = sum(score * n for score, n in rows)
    right = Fraction(total, sum(times))

    def wrong_answers() -> Iterator[WrongAnswer]:
        why = "That treats the scores as equally likely, but some happen more often."
        yield WrongAnswer("unweighted-mean", Fraction(sum(scores), len(scores)), why)
        why = f"That divides by the number of rows. Divide by the number of {of.lower()}."
        yield WrongAnswer("mean-by-rows", Fraction(total, len(rows)), why)
        yield WrongAnswer("", total, f"That is the total. Now share it among the {of.lower()}.")
        unsigned = Fraction(sum(abs(score) * n for score, n in rows), sum(times))
        yield WrongAnswer("", unsigned, "A score below zero takes away from the total.")

    return Question(
        prompt=f"The table shows how many {of.lower()} give each score. What is the mean score?",
        scene=[table(("Score", of), rows)],
        form=Number("Mean, as a fraction or a decimal", fraction=True),
        answers=[right],
        working=f"{' + '.join(f'{n} × {figure(s)}' for s, n in rows)} = {figure(total)}.\n"
        f"Shared among {sum(times)}, that is {figure(right)}.",
        hints=[
            "Multiply each score by how often it happens, and add.",
            f"Divide by the number of {of.lower()} in all.",
        ],
        wrong_answers=list(wrong_answers()),
        next_step="Write down each score times how often it happens, and add every row. "
        f"Then divide by the number of {of.lower()} in all.",
    )


def interval(mean: float, reach: Annotated[float, between(0, 1000)]) -> Question:
    """What a tournament result shows, given its mean and how far its interval reaches."""
    options = ("Your player is better", "Your player is worse", "Too close to call")
    low, high = (figure(float(end), signed=True) for end in (mean - reach, mean + reach))
    leaning = options[mean < 0]
    right, working = options[2], "The interval includes 0, so luck alone could explain the result."
    if abs(mean) > reach:
        right = leaning
        working = "The interval lies wholly on one side of 0, so luck is a poor explanation."
    why = "The mean leans that way, but look at both ends of the interval."
    return Question(
        prompt=f"Against a rival, your player averages {figure(float(mean), signed=True)} points a "
        f"deal, with a 95% interval from {low} to {high}. What does that show?",
        form=Options(options),
        answers=[right],
        working=working,
        hints=["Two equally good players would average 0. Is 0 inside the interval?"],
        wrong_answers=[WrongAnswer("mean-alone", leaning, why)],
        next_step="Mark 0 and both ends of the interval on a line. Where does 0 fall?",
    )


def more_deals(deals: Positive, shrink: Annotated[int, between(2, 100)]) -> Question:
    """How many deals make an interval some times narrower."""
    why = "The interval shrinks more slowly than that: with the square root of the deals."
    return Question(
        prompt=f"You have played {counted(deals, 'deal')}. "
        f"About how many would you need in all for an interval 1/{shrink} as wide?",
        form=Number("Deals"),
        answers=[deals * shrink**2],
        working=f"The width goes with the square root, so you need {shrink} × {shrink} times the "
        f"deals: {deals * shrink**2:,}.",
        hints=["Four times the deals halves the width."],
        wrong_answers=[WrongAnswer("error-in-proportion", deals * shrink, why)],
        next_step="The width goes with the square root of the deals. Work back from that.",
    )
