"""Each model answer is changed in every small way. The check must refuse whichever go wrong.

A mutant that passes is tried on many more inputs, which are drawn here and owe nothing to the
exercise's own cases. If it is right on all of those too, it does not really differ.
"""

import ast
import copy
import random
from contextlib import nullcontext, suppress

import pytest
from python_answers import defined, model

from domino_lessons import block
from domino_lessons.questions.code import EXERCISES, strategy_lessons
from domino_lessons.questions.code import trial as trials
from domino_lessons.questions.code.comparing import conformed

pytestmark = pytest.mark.slow
DRAWS = 400
SET = [(high, low) for high in range(7) for low in range(high + 1)]
OPERATORS = [
    (ast.Add, ast.Sub, ast.Mult),
    (ast.Div, ast.FloorDiv, ast.Mult),
    (ast.Mod, ast.FloorDiv),
    (ast.BitAnd, ast.BitOr, ast.BitXor),
    (ast.And, ast.Or),
    (ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE),
    (ast.In, ast.NotIn),
    (ast.Is, ast.IsNot),
]
CALLS = [("min", "max"), ("any", "all"), ("sum", "len", "max"), ("sorted", "list"), ("set", "list")]


def changes(node, names):
    """What might stand in the place of one node."""
    for group in OPERATORS:
        if type(node) in group:
            yield from (other() for other in group if other is not type(node))
    match node:
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Name(name, ast.Load()):
            groups = [group for group in (*CALLS, names) if name in group]
            yield from (ast.Name(n, ast.Load()) for group in groups for n in group if n != name)
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.BinOp(left=left, right=right):
            yield from (left, right)
        case ast.BoolOp(values=values):
            yield from values
        case ast.IfExp(body=body, orelse=orelse):
            yield from (body, orelse)
        case ast.Compare():
            yield from (ast.Constant(True), ast.Constant(False))
        case ast.For(iter=over) | ast.comprehension(iter=over):
            for wrong in (
                "list({})[1:]",
                "list({})[:-1]",
                "list({})[::-1]",
                "list({})[:4]",
                "set({})",
            ):
                changed = copy.copy(node)
                changed.iter = ast.parse(wrong.format(ast.unparse(over)), mode="eval").body
                yield changed
        case ast.Call(ast.Name("min" | "max"), [over], []):
            yield from (
                ast.parse(f"list({ast.unparse(over)})[{n}]", mode="eval").body for n in (0, -1)
            )
        case ast.Break() | ast.Continue() | ast.AugAssign() | ast.If(orelse=[]):
            yield ast.Pass()


def mutants(source):
    """The source with one change made to it, for each change."""
    tree = ast.parse(source)
    for function in [
        node for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)
    ]:
        nodes = list(ast.walk(function))
        names = sorted(
            {n.arg for n in nodes if isinstance(n, ast.arg)}
            | {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        )
        for parent in nodes:
            for field, value in ast.iter_fields(parent):
                for place, node in enumerate(value if isinstance(value, list) else [value]):
                    for other in changes(node, names):
                        many = isinstance(value, list)
                        setattr(
                            parent,
                            field,
                            [*value[:place], other, *value[place + 1 :]] if many else other,
                        )
                        yield ast.unparse(tree)
                        setattr(parent, field, value)


dice = random.Random()
number, either = (lambda: dice.randrange(7)), (lambda *options: dice.choice(options))


def high_first(least=1, most=7, among=SET):
    return tuple(dice.sample(among, dice.randint(least, min(most, len(among)))))


def turned(tiles):
    return [either(tile, tile[::-1]) for tile in tiles]


def hand(least=1, most=7):
    return turned(high_first(least, most))


def split(tiles, least=1):
    place = dice.randint(least, len(tiles) - least)
    return tiles[:place], tiles[place:]


def bunched(least, most):
    low = dice.randint(-3, 10)
    near = [tile for tile in SET if (sum(tile) - low) % 13 < 6]
    return high_first(least, most, either(near, near, SET))


def totals(least, most):
    return list(map(sum, bunched(least, most)))


def one_count():
    played = totals(1, 8)
    return next(played[n:] for n in range(8) if sum(played[n:]) <= 31)


def turn(least=0):
    """A hand, a line, and the tiles that are in neither."""
    deal = block.Deal.random(dice.random())
    for _ in range(dice.randint(least, 12)):
        deal = deal.play(dice.choice(deal.moves)) if deal.moves else deal
    held = dice.sample(
        [tuple(tile) for tile in max(deal.hands, key=len)],
        1 if either(0, 1) else len(max(deal.hands, key=len)),
    )
    rest = [tile for tile in SET if tile not in held and tile not in deal.line.tiles]
    return tuple(held), deal.line.laid, high_first(0, 14, rest)


def claim():
    held = hand()
    played = turned(dice.sample(held, dice.randint(0, len(held))))
    return held, played, max(sum(map(sum, held)) - sum(map(sum, played)) + either(-1, 0, 0, 2), 0)


def numbers(low, high, least=1, most=9):
    return [dice.randint(low, high) for _ in range(dice.randint(least, most))]


def spread():
    return {score: dice.randint(1, 9) for score in numbers(0, 14)}


def untied(make, merits):
    """Inputs from `make` in which the merits all differ."""
    while len(set(found := list(merits(*(case := make()))))) < len(found) or not any(found):
        pass
    return case


def small_deal():
    return split(high_first(2, 6, either(SET[:15], SET[:21])))


def simulated():
    unseen = hand(2, 9)
    return unseen, number(), dice.randint(1, len(unseen) - 1), 2000


def outs():
    unseen = dice.randint(2, 21)
    return dice.randint(0, unseen), unseen, dice.randint(1, min(unseen, 4))


def one_best_move():
    while len(strategy_lessons._ask(strategy_lessons._best_moves, *(case := turn()[:2]))) != 1:
        pass
    return case


INPUTS = {
    "01-py-weight 07-py-tally 07-py-piles 11-py-heaviest": lambda: (hand(0, 28),),
    "01-py-set": lambda: (dice.randrange(20),),
    "02-py-go": lambda: (hand(), number(), number()),
    "03-py-block": lambda: split(hand(2, 9)),
    "03-py-deal": lambda: split(hand(1, 9), 0),
    "03-py-game": lambda: (numbers(-9, 9, 0, 15), dice.randint(1, 25)),
    "04-py-line": lambda: (either(list, turned)(turn(1)[1]),),
    "04-py-claim": claim,
    "05-py-unseen": lambda: split(hand(0, 28), 0),
    "05-py-may-hold": lambda: (set(hand(0, 28)), {number(), number()}),
    "05-py-simulate": simulated,
    "06-py-tally": lambda: (numbers(-3, 3, 0),),
    "06-py-sixes": lambda: ([hand() for _ in range(number())], numbers(0, 4, 0, 3)),
    "06-py-best": lambda: untied(
        lambda: ({str(tile): numbers(-9, 9) for tile in hand()},),
        lambda values: (sum(each) / len(each) for each in values.values()),
    ),
    "08-py-pairs 08-py-fifteens 09-py-is-run 09-py-runs 15-py-round": lambda: (totals(1, 5),),
    "10-py-counts": lambda: (list(map(sum, hand(1, 12))),),
    "10-py-pairs 10-py-runs": lambda: (one_count(),),
    "11-py-rank": lambda: (
        [(str(t), dice.random(), dice.random()) for t in hand()],
        either(True, False),
    ),
    "12-py-pegs": lambda: (numbers(0, 4, 0),),
    "12-py-board": lambda: (dice.randint(1, 15), [[either(0, 1), n] for n in numbers(0, 6)]),
    "13-py-chooser": lambda: (either("sum", "min", "max"), hand()),
    "13-py-margin": lambda: (numbers(-50, 50, 2, 40),),
    "14-py-difference": lambda: (split(high_first(1, 9), 0),),
    "14-py-pose": lambda: either((high_first(), ()), turn()[:2]),
    "14-py-draw": lambda: turn(1),
    "14-py-fives": lambda: (turn(1)[1],),
    "15-py-flush": lambda: (
        high_first(5, 5, [t for n in [number()] for t in SET if n in t or t == (1, 0)]),
    ),
    "15-py-capped": lambda: (bunched(5, 5),),
    "16-py-pose": small_deal,
    "16-py-difference 16-py-random": lambda: ((*small_deal(), *either(((), "A"), ((2, 3), "B"))),),
    "17-py-may-hold": lambda: (hand(0, 28), set(numbers(0, 6, 0, 5))),
    "17-py-answers": lambda: (set(high_first(0, 28)), number(), number()),
    "18-py-outs": lambda: (dice.randrange(13), totals(0, 21)),
    "18-py-simulate": outs,
    "19-py-surest": lambda: untied(
        lambda: ({name: spread() for name in "ABCDE"[: dice.randint(1, 5)]}, dice.randint(1, 9)),
        lambda table, need: (sum(n for s, n in row.items() if s >= need) for row in table.values()),
    ),
    "19-py-lookup": lambda: (spread(), number() + 1, {n: dice.random() for n in range(1, 8)}),
    "20-py-showing": lambda: (turn(1)[1],),
    "20-py-rules": lambda: (turn(1)[1], split(high_first(1, 4), 0)),
    "20-py-risk": lambda: untied(lambda: turn(1)[1:], lambda line, unseen: [len(unseen)]),
    "20-py-player": one_best_move,
    "20-py-exact": lambda: ([(either(0, 1), n) for n in numbers(0, 4, 0, 20)], number() + 1),
    "20-py-rounded": lambda: (split(high_first(1, 9), 0),),
    "20-py-heaviest": lambda: either((high_first(), ()), turn()[:2]),
}
TRIED_ON_EVERY_INPUT = (
    "00-py-heaviest 00-py-pips 01-py-turned 02-py-fits 02-py-new-end 20-py-points"
)


def further_examples(id):
    if id in TRIED_ON_EVERY_INPUT:
        return []
    (make,) = (make for ids, make in INPUTS.items() if id in ids.split())
    dice.seed(id)
    cases = [make() for _ in range(4 if "simulate" in id else DRAWS)]
    return [(case, EXERCISES[id].model(*copy.deepcopy(case))) for case in cases]


def goes_wrong(exercise, code, examples):
    """The first case that the code gets wrong, if there is one."""
    random.seed(0)
    for case, result in examples:
        with suppress(Exception):
            got = conformed(exercise.run(code, *copy.deepcopy(case)), result)
            if exercise.same(got, result):
                continue
        return case
    return None


@pytest.mark.parametrize("id", EXERCISES)
def test_no_mutant_that_really_differs_gets_through(id, monkeypatch):
    exercise, examples = EXERCISES[id], further_examples(id)
    assert goes_wrong(exercise, defined(id, model(id)), examples) is None
    escaped = {}
    for source in dict.fromkeys(mutants(model(id))):
        code = defined(id, source)
        # The limits change no verdict where nothing can run for ever, and they are slow.
        with monkeypatch.context() as patch:
            patch.setattr(trials, "watching_memory", nullcontext)
            if "while" not in source and "append" not in source:
                patch.setattr(trials, "call_limited", lambda call, *inputs, steps: call(*inputs))
            passed = trials.trial(exercise, code).status == "right"
        if passed and (case := goes_wrong(exercise, code, examples)):
            escaped[source] = case
    assert not escaped, "\n\n".join(
        f"{source}\nis wrong on {case}" for source, case in escaped.items()
    )
