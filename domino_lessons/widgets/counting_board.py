"""A board for finding every combination in five tiles."""

import random
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any

from .. import cribbage
from .._support.words import capital, counted, listed
from ..cribbage.scoring import SHOW_KINDS
from ..drawing import Picture, caption, hand, stack
from ..drawing.games import running, sums
from ..drawing.markup import Markup, join, tag
from ..drawing.pieces import face_down, picked
from ..errors import DominoError
from ..questions.working.hands import claim, royal
from ..tile import DOUBLE_SIX, Tile, Tiles, TilesLike, shuffled
from .board import ValueBoard
from .controls import Action, Controls, bar, group, heading, quiet, toggle

_ASK = ("Click the tiles of one combination, then say what it is.", "plain")


class CountingBoard(ValueBoard):
    """Claim the combinations in `five` tiles, or in a random hand.

    `kinds` limits the hunt to some of "fifteen", "pair" and "run". The `value` is the five tiles.
    """

    def __init__(
        self,
        five: TilesLike | None = None,
        *,
        kinds: Sequence[str] = SHOW_KINDS,
        seed: int | str | None = None,
        task: str = "",
        **widget: Any,
    ) -> None:
        self._kinds = [kinds] if isinstance(kinds, str) else list(kinds)
        if not self._kinds or not set(self._kinds) <= set(SHOW_KINDS):
            raise DominoError('The kinds of combination are "fifteen", "pair" and "run".')
        super().__init__("Counting board", **widget)
        self._task: str
        self._chance = random.Random(seed)
        if five is None:
            self._deal()
        else:
            self._adopt(five)
        self._task = self._first_task = task or self._task
        self._first = None if five is None and seed is None else self._count.tiles
        self._redraw()

    def _value(self) -> Tiles:
        return self._count.tiles

    def _leaving(self, action: Action) -> Action:
        """An action that puts these tiles away, and so asks first if the hunt is under way."""
        if self._done or not self._found:
            return action
        warning = "Leave this hand? What you have found in it will be cleared."
        return self._asking_first(warning, "Yes, change the tiles", action)

    def _deal(self) -> None:
        five = sorted(shuffled(self._chance.random())[:5], key=sum)
        self._adopt(five)

    def _adopt(self, value: TilesLike) -> None:
        self._count = cribbage.count(value)
        self._task = f"Find every {listed(self._kinds)}."
        self._found: list[cribbage.Combination] = []
        self._chosen: list[Tile] = []
        self._lit: Sequence[Tile] = ()
        self._picking = self._done = self._asked = False
        self._said = _ASK

    @property
    def _missing(self) -> list[cribbage.Combination]:
        wanted = (found for found in self._count.combinations if found.kind in self._kinds)
        return [found for found in wanted if found not in self._found]

    @property
    def _so_far(self) -> cribbage.Count:
        return cribbage.Count(self._count.tiles, tuple(self._found))

    def _claim(self, kind: str) -> None:
        chosen, self._chosen, self._lit, self._said = self._chosen, [], (), ("", "plain")
        new = [found for found in claim(self._count, kind, chosen) if found not in self._found]
        if not new:
            raise DominoError(f"You have that {kind} already. The same tiles make it only once.")
        self._add(new, "right")

    def _add(self, new: list[cribbage.Combination], tone: str) -> None:
        self._found = sorted(self._found + new, key=lambda found: SHOW_KINDS.index(found.kind))
        self._lit = [tile for found in new for tile in found.tiles]
        calls = dict(zip(self._found, self._so_far.calls, strict=True))
        # The last pair of three or four of a kind names them all.
        like = new[0].kind, sums(new[0])
        alike = [found for found in self._count.combinations if (found.kind, sums(found)) == like]
        whole = royal(alike) if set(alike) <= set(self._found) else ""
        said = whole if whole and len(new) > 1 else f"{capital(listed(new))}. {whole}".strip()
        said += f" Adding up aloud, you say “{listed(calls[found] for found in new)}”."
        if self._found[-1].kind != new[0].kind:
            said += " Players count fifteens, then pairs, then runs, so it moves up the list."
        self._said = said, tone

    def _finish(self) -> None:
        self._lit = ()
        if self._missing:
            self._said = ("There is more to find. Look again, or ask what is missing.", "wrong")
        else:
            self._done = True
            self._said = (f"That is everything: {counted(self._so_far.total, 'point')}.", "right")

    def _tell(self) -> None:
        left = Counter(found.kind for found in self._missing)
        if not left:
            return self._finish()
        wanted = listed(counted(n, kind) for kind, n in left.items())
        self._asked, self._lit, self._said = True, (), (f"Still to find: {wanted}.", "hint")

    def _pick(self, tile: Tile) -> None:
        toggle(self._chosen, tile)
        if self._said[1] in ("right", "wrong"):
            self._said, self._lit = _ASK, ()

    def _pick_new(self) -> None:
        self._picking, self._chosen = not self._picking, []

    def _render(self, ui: Controls) -> Markup:
        row = partial(ui.tiles, chosen=self._chosen, lit=self._lit, totals=True)
        if self._picking:
            label = f"Choose five tiles ({len(self._chosen)} so far)"
            count = ui.button("Count these", lambda: self._adopt(self._chosen), primary=True)
            every = row(sorted(DOUBLE_SIX, key=sum), self._pick, label=label, lit=())
            return join(every, bar(count, ui.button("Cancel", self._pick_new)))
        claims = (ui.button(capital(k), partial(self._claim, k), primary=True) for k in self._kinds)
        show_one = partial(self._add, self._missing[:1], "hint") if self._missing else None
        pick = None if self._done else self._pick
        return join(
            heading(self._task),
            row(self._count.tiles, pick, label="Five tiles, with their totals"),
            not self._done and group("These tiles make a", claims),
            self._take_problem(ui) or ui.message(self._said[0], tone=self._said[1]),
            called_out(self._so_far),
            bar(
                not self._done and ui.button("That is all", self._finish),
                not self._done and ui.button("What is missing?", self._tell),
                not self._done and self._asked and ui.button("Show me one", show_one),
                ui.button("Random hand", self._leaving(self._deal), primary=self._done),
                ui.button("Choose tiles", self._leaving(self._pick_new)),
            ),
        )

    def _picture(self) -> Picture:
        five = hand(self._first, totals=True) if self._first else face_down(5)
        return stack(caption(self._first_task), five)


def called_out(count: cribbage.Count) -> Markup:
    """Each combination with its tiles lit, its own points, and the running total beneath."""
    lines = []
    for found, so_far in zip(count.combinations, running(count), strict=True):
        totals = tag("span", f"({sums(found)})", class_="dl-sum")
        name = tag("b", capital(str(found)))
        words = tag("div", name, " ", totals, quiet(f"Total so far: {so_far}"))
        lines.append(tag("li", picked(count.tiles, found.tiles).svg(str(found.tiles)), words))
    return tag("ul", lines, class_="dl-list dl-count") if lines else Markup()
