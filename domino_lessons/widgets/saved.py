"""The holder of a board's saved state, which other boards, tabs and learners may change."""

from __future__ import annotations

from collections.abc import Callable, Container
from typing import Generic, TypeVar

from ..storage import progress

T = TypeVar("T")


class Saved(Generic[T]):
    """What one board shows of the working learner's progress. `Board._follow` makes it."""

    def __init__(
        self,
        read: Callable[[], T],
        names: Container[str] | None,
        take_in: Callable[[T], bool] | None,
        start_again: Callable[[], object],
        heard: Callable[[], object],
    ) -> None:
        self.names = names
        """The questions, tables or files that `read` depends on. None is any."""
        self._read, self._take_in, self._start_again = read, take_in, start_again
        self._heard = heard
        self._progress = progress.current()
        self._progress.watch(self._hear)
        self._value, self._stale = read(), False

    @property
    def value(self) -> T:
        """What `read` gives. After the board's own save, it is read again only if it is wanted."""
        if self._stale:
            self._value, self._stale = self._read(), False
        return self._value

    @property
    def of_another_learner(self) -> bool:
        """Whether someone else has sat down since the board last caught up."""
        return self._progress is not progress.current()

    def catch_up(self) -> bool:
        """Bring the board up to date, and say whether its screen has to change."""
        if new_learner := self.of_another_learner:
            self._progress = progress.current()
            self._progress.watch(self._hear)
            self._start_again()
        before, self._stale = self._value, True
        changed = self._take_in(self.value) if self._take_in else self.value != before
        return changed or new_learner

    def _hear(self, changed: frozenset[str]) -> None:
        if self.names is None or not changed or any(name in self.names for name in changed):
            self._stale = True
            self._heard()
