"""Questions of counting, chance and averages."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb, perm
from typing import Annotated

from ..._support.words import SUITS, counted, listed, spelled
from ...drawing import table
from ...drawing.charts import number as figure
from ...tile import DOUBLE_SIX
from ..forms import CHANCE, Number, Options
from ..keys import BadKey, Half, Hand, Positive, Six, Total, Words, between, sized
from ..question import Question, TileRow, WrongAnswer

_OWN = "Your own tiles cannot be anywhere else, so leave them out."


def _odds(chance: Fraction) -> list[WrongAnswer]:
    why = "That compares the good cases with the bad ones. A chance compares them with all cases."
    return [WrongAnswer("odds-for-chance", chance / (1 - chance), why)] if chance < 1 else []


def chance_of_none(hand: Hand, number: Half, size: Annotated[int, between(1, 7)]) -> Question:
    pool, suit = DOUBLE_SIX.without(*hand), SUITS[number]
    safe = sum(number not in tile for tile in pool)
    right = Fraction(comb(safe, size), comb(len(pool), size))
    each = [Fraction(safe - i, len(pool) - i) for i in range(size)]
    product = " × ".join(f"{safe - i}/{len(pool) - i}" for i in range(size))
    drawn = "one tile" if size == 1 else f"{spelled(size)} tiles"
    from_all = Fraction(comb(21, size), comb(28, size))
    first_only = "That is the chance for the first tile. The rest must miss too."
    opposite = f"That is the chance that they get some {suit}."
    put_back = "A tile once taken is not put back, so the chance changes each time."
    added = "Every tile must miss, so multiply the chances."
    return Question(
        prompt=f"Your opponent takes {drawn} from those you cannot see. "
        f"What is the chance that they get no {suit}?",
        scene=[TileRow("Your tiles", hand)],
        form=CHANCE,
        answers=[right],
        reason=f"Of {len(pool)} unseen tiles, {safe} are not {suit}. "
        f"The chance is {product}, or {float(right):.1%}.",
        hints=[
            f"How many tiles can you not see, and how many of those are not {suit}?",
            "Multiply the chances tile by tile. Each tile taken leaves one fewer to choose from.",
        ],
        pitfalls=[
            WrongAnswer("", each[0], first_only),
            WrongAnswer("opposite-chance", 1 - right, opposite),
            WrongAnswer("own-tiles-unseen", from_all, f"That draws from all 28. {_OWN}"),
            WrongAnswer("tiles-put-back", each[0] ** size, put_back),
            *(WrongAnswer("chances-added", n, added) for n in (size * each[0], sum(each))),
            *_odds(right),
        ],
    )


def starter_chance(six: Six, totals: Annotated[Sequence[Total], sized(1)]) -> Question:
    good = [tile for tile in DOUBLE_SIX.without(*six) if tile.pips in totals]
    mine = [tile for tile in six if tile.pips in totals]
    right, everywhere = Fraction(len(good), 22), len(good + mine)
    with_mine = Fraction(everywhere, 28), Fraction(everywhere, 22), Fraction(len(good), 28)
    alike = "There are 13 totals, but some are on more tiles than others. Count tiles."
    return Question(
        prompt="You were dealt these tiles. "
        f"What is the chance that the starter has a total of {listed(totals, 'or')}?",
        scene=[TileRow("Your tiles", six, totals=True)],
        form=CHANCE,
        answers=[right],
        reason=f"Of the 22 tiles that you cannot see, {len(good)} will do "
        f"({listed(good) or 'none'}): {len(good)}/22.",
        hints=[
            "List the tiles in the set that would do, and cross off any that you hold.",
            "Every tile that you cannot see is equally likely.",
        ],
        pitfalls=[
            *(WrongAnswer("own-tiles-unseen", chance, _OWN, mine) for chance in with_mine),
            WrongAnswer("opposite-chance", 1 - right, "That is the chance that it does not."),
            WrongAnswer("totals-alike", Fraction(len(set(totals)), 13), alike),
            *_odds(right),
        ],
        oversights=[Fraction(len(good) + 1, 22)],
    )


def two_ways(
    starters: Annotated[int, between(1, 21)],
    wins: Annotated[Sequence[Annotated[int, between(0, 100)]], sized(2, 2)],
) -> Question:
    good, bad = (Fraction(each, 100) for each in wins)
    share = Fraction(starters, 22)
    chance = share * good + (1 - share) * bad
    unlike = "The two cases are not equally likely."
    return Question(
        prompt=f"Of the 22 starters, {starters} suit your hand. With one of those you win "
        f"{wins[0]}% of games, and with any other you win {wins[1]}%. "
        "What is your chance of winning?",
        form=CHANCE,
        answers=[chance],
        reason=f"{starters}/22 × {wins[0]}% + {22 - starters}/22 × {wins[1]}% = "
        f"{float(chance):.1%}.",
        hints=[
            "There are two ways to win: with a good starter, and without.",
            "Multiply the chance of each starter by the chance of winning with it. Then add.",
        ],
        pitfalls=[
            WrongAnswer("one-way-only", share * good, "You can also win without a good starter."),
            WrongAnswer("unweighted-mean", (good + bad) / 2, unlike),
        ],
    )


def choose(among: Annotated[int, between(1, 40)], size: Annotated[int, between(1, 14)]) -> Question:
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
        reason=f"Picking one at a time gives {product} = {picks:,}.\n"
        f"That counts each choice in {orders:,} different orders.\n"
        f"So there are {picks:,} ÷ {orders:,} = {right:,} choices.",
        hints=[
            "How many choices are there for the first tile? And then for the next?",
            "The same tiles in another order are the same choice. "
            f"In how many orders can you put {spelled(size)} tiles?",
        ],
        pitfalls=[
            WrongAnswer("order-counted", picks, in_order),
            WrongAnswer("tiles-put-back", among**size, put_back),
            WrongAnswer("", among * size, times),
        ],
    )


def mean(
    scores: Annotated[Sequence[int], sized(1)], times: Sequence[Positive], of: Words = "Hands"
) -> Question:
    if len(times) != len(scores):
        raise BadKey("times", f"It needs {counted(len(scores), 'number')}, one for each score.")
    rows, cases = list(zip(scores, times, strict=True)), of.lower()
    total = sum(score * n for score, n in rows)
    right = Fraction(total, sum(times))
    unsigned = Fraction(sum(abs(score) * n for score, n in rows), sum(times))
    alike = "That treats the scores as equally likely, but some happen more often."
    by_rows = f"That divides by the number of rows. Divide by the number of {cases}."
    return Question(
        prompt=f"The table shows how many {cases} give each score. What is the mean score?",
        scene=[table(("Score", of), rows)],
        form=Number("Mean, as a fraction or a decimal", fraction=True),
        answers=[right],
        reason=f"{' + '.join(f'{n} × {figure(s)}' for s, n in rows)} = {figure(total)}.\n"
        f"Shared among {sum(times)}, that is {figure(right)}.",
        hints=[f"Add each score as often as it happens, and divide by the number of {cases}."],
        pitfalls=[
            WrongAnswer("unweighted-mean", Fraction(sum(scores), len(scores)), alike),
            WrongAnswer("mean-by-rows", Fraction(total, len(rows)), by_rows),
            WrongAnswer("", total, f"That is the total. Now share it among the {cases}."),
            WrongAnswer("", unsigned, "A score below zero takes away from the total."),
        ],
    )


def interval(mean: float, reach: Annotated[float, between(0, 1000)]) -> Question:
    """The interval goes `reach` either side of the mean."""
    options = ("Your player is better", "Your player is worse", "Too close to call")
    low, high = (figure(float(end), signed=True) for end in (mean - reach, mean + reach))
    leaning = options[mean < 0]
    right, reason = options[2], "The interval includes 0, so luck alone could explain the result."
    if abs(mean) > reach:
        right = leaning
        reason = "The interval lies wholly on one side of 0, so luck is a poor explanation."
    why = "The mean leans that way, but look at both ends of the interval."
    return Question(
        prompt=f"Against a rival, your player averages {figure(float(mean), signed=True)} points a "
        f"deal, with a 95% interval from {low} to {high}. What does that show?",
        form=Options(*options),
        answers=[right],
        reason=reason,
        hints=["Two equally good players would average 0. Is 0 between the ends of the interval?"],
        pitfalls=[WrongAnswer("mean-alone", leaning, why)],
    )


def more_deals(deals: Positive, shrink: Annotated[int, between(2, 100)]) -> Question:
    why = "The interval shrinks more slowly than that: with the square root of the deals."
    return Question(
        prompt=f"You have played {counted(deals, 'deal')}. "
        f"About how many would you need in all for an interval 1/{shrink} as wide?",
        form=Number("Deals"),
        answers=[deals * shrink**2],
        reason=f"The width goes with the square root, so you need {shrink} × {shrink} times the "
        f"deals: {deals * shrink**2:,}.",
        hints=["The width goes with the square root: four times the deals halves it."],
        pitfalls=[WrongAnswer("error-in-proportion", deals * shrink, why)],
    )
