"""The common misunderstandings, by name. The names are saved in progress files, so they stay."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Mistake:
    """What someone did, to follow "11 of 28", and the section of a lesson that puts it right."""

    did: str
    lesson: int
    section: str


class Omission(Mistake):
    """A mistake that leaves something out. Missing just one tile is no proof of it."""


MISTAKES = {
    "double-once": Mistake("counted only one half of a double", 1, "Tiles and pips"),
    "suit-one-half": Omission("looked for a number on only one half of each tile", 1, "Suits"),
    "double-not-in-suit": Mistake("left the double out of its suit", 1, "Suits"),
    "both-ways-round": Mistake("counted a tile once for each way round", 1, "Why twenty-eight"),
    "row-left-out": Mistake("left the blanks or the doubles out of the set", 1, "Why twenty-eight"),
    "half-for-total": Mistake("went by one half instead of the total", 1, "Totals"),
    "tiles-for-pips": Mistake("counted the tiles instead of their pips", 1, "Tiles and pips"),
    "one-end": Omission("looked at only one end of the line", 2, "Matching"),
    "covered-number": Mistake("matched a number that is not an open end", 2, "Matching"),
    "blank-as-wild": Mistake("let a blank match any number", 2, "Matching"),
    "touching-half-open": Mistake("took the touching half for the new end", 2, "Matching"),
    "wrong-end": Mistake("laid the right tile against the wrong end", 2, "Choosing an end"),
    "false-go": Mistake("said go with a tile that could be played", 2, "Saying go"),
    "own-pips-on-out": Mistake("added the winner's own pips on playing out", 3, "Playing out"),
    "own-pips-left-out": Mistake("left out the winner's own pips in a block", 3, "A blocked game"),
    "own-pips-only": Mistake("scored only the winner's own pips in a block", 3, "A blocked game"),
    "heavier-wins": Mistake("gave the score to the heavier hand", 3, "A blocked game"),
    "fewer-tiles-wins": Mistake("gave a block to the hand with fewer tiles", 3, "A blocked game"),
    "difference": Mistake("scored the difference between the hands", 3, "A blocked game"),
    "tie-scored": Mistake("gave a score for a tied block", 3, "A tied block"),
    "winner-poses": Mistake("gave the next pose to the winner", 3, "A game to 100"),
    "played-tiles-counted": Mistake("counted tiles that were already played", 4, "Check the book"),
    "heaviest-first": Mistake("played the heaviest tile regardless", 5, "Your long suit"),
    "go-one-end": Omission("read a go as ruling out only one end", 5, "What a go tells you"),
    "own-tiles-unseen": Omission("counted their own tiles as unseen", 5, "The chance of a go"),
    "tiles-put-back": Mistake("let the same tile be drawn twice", 5, "The chance of a go"),
    "opposite-chance": Mistake("gave the chance of the opposite", 5, "The chance of a go"),
    "odds-for-chance": Mistake("gave odds instead of a chance", 5, "The chance of a go"),
    "chances-added": Mistake("added chances instead of multiplying", 5, "The chance of a go"),
    "order-counted": Mistake(
        "counted one group of tiles in every order", 6, "Every hand B might hold"
    ),
    "unweighted-mean": Mistake("averaged without weighting", 6, "Every hand B might hold"),
    "mean-by-rows": Mistake("divided by the number of rows", 6, "Every hand B might hold"),
    "totals-alike": Mistake("took every total to be equally likely", 1, "Totals"),
    "capped-at-ten": Omission("capped a tile's total at ten", 7, "A tile is its total"),
    "from-back-peg": Mistake("counted on from the back peg", 7, "The pegboard"),
    "own-hole-counted": Mistake("counted the front peg's own hole", 7, "The pegboard"),
    "starter-forgotten": Omission("forgot the starter", 8, "Fifteens"),
    "long-fifteen": Omission("missed the fifteens with more tiles", 8, "A way to find them all"),
    "same-sum-once": Omission("counted fifteens with the same totals once", 8, "Fifteens"),
    "tile-used-once": Omission("used each tile only once", 8, "A way to find them all"),
    "pair-by-half": Mistake("paired tiles by a matching half", 8, "Pairs"),
    "double-as-pair": Mistake("counted a double as a pair", 8, "Pairs"),
    "pair-missed": Mistake("missed a pair of equal totals", 8, "Pairs"),
    "royal-as-pair": Mistake("counted three or four of a kind as too few pairs", 8, "Pairs"),
    "blank-not-in-fifteens": Omission("left 0-0 out of the fifteens", 8, "The double blank"),
    "blank-not-in-runs": Mistake("left 0-0 out of a run", 9, "Runs"),
    "run-of-two": Mistake("counted two tiles as a run", 9, "Runs"),
    "sub-runs": Mistake("counted short runs inside a longer one", 9, "Runs"),
    "double-run-once": Mistake("counted a double run once", 9, "Double runs"),
    "wrong-worth": Mistake("gave a combination the wrong points", 9, "The whole hand"),
    "count-for-score": Mistake("gave the count instead of the points", 10, "The count"),
    "past-31": Mistake("let the count pass 31", 10, "The count"),
    "not-to-31": Mistake("thought that exactly 31 is too many", 10, "The count"),
    "blank-fifteen": Mistake("scored fifteen again for 0-0", 10, "Fifteen and thirty-one"),
    "fifteen-in-part": Mistake("pegged fifteen for part of a count", 10, "Fifteen and thirty-one"),
    "pair-not-in-a-row": Mistake("paired tiles that were not in a row", 10, "Pairs in the play"),
    "run-through-repeat": Mistake("counted a run through a repeat", 10, "Runs in the play"),
    "run-out-of-order": Mistake("missed a run played out of order", 10, "Runs in the play"),
    "one-score-only": Mistake("took only one of a tile's two scores", 10, "Runs in the play"),
    "go-added-to-31": Mistake("added a point for go to 31", 10, "Go and last tile"),
    "go-forgotten": Mistake("forgot the point for go or last tile", 10, "Go and last tile"),
    "crib-ignored": Mistake("chose a discard without weighing the crib", 11, "Whose crib"),
    "wrong-crib": Mistake("discarded as if the crib were the other player's", 11, "Whose crib"),
    "higher-deals": Mistake("gave the deal to the higher tile", 12, "Who deals"),
    "counted-past-61": Mistake("went on counting after someone reached 61", 12, "The race to 61"),
    "mean-alone": Mistake("trusted a mean without its interval", 13, "How sure can you be"),
    "error-in-proportion": Mistake(
        "expected twice the deals to halve the error", 13, "How sure can you be"
    ),
    "answer-twice": Mistake("counted a tile once for each end", 17, "Count the answers"),
    "go-not-used": Mistake("counted tiles that a go had ruled out", 17, "Count the answers"),
    "six-a-tile": Mistake("took each hidden tile as six pips", 17, "Weigh the hidden hand"),
    "totals-for-outs": Mistake("counted totals instead of tiles as outs", 18, "Count the outs"),
    "seen-outs": Mistake("counted tiles that were in sight as outs", 18, "Count the outs"),
    "mean-for-chance": Mistake("chose the most points over the surest", 19, "The surest hand"),
    "one-way-only": Mistake("left out one of the ways to win", 19, "Two ways to win"),
}
OMISSIONS = {name for name, mistake in MISTAKES.items() if isinstance(mistake, Omission)}
