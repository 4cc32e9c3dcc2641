"""What a game and a study share: each is one record among the learner's saved games."""

from ..errors import BadRule
from ..storage import progress


class Saving:
    """Keeps a record under a name, where another tab or a restore may change it."""

    def __init__(self, name: str | None) -> None:
        self._name = name
        self._on_disk: progress.Record | None = None
        self.refresh()

    def refresh(self) -> bool:
        """Take up the saved record if something else has changed it, and say whether it had."""
        saved = progress.current().game(self._name) if self._name else None
        if not self._name or not saved or saved == self._on_disk:
            return False
        self._on_disk = saved
        try:
            self._load(saved)
        except BadRule:  # The saved game is sound, and will open once the rule is mended.
            raise
        except progress.BAD_DATA:
            progress.current().set_aside(self._name)
        return True

    def _load(self, saved: progress.Record) -> None:
        raise NotImplementedError

    def _store(self, record: progress.Record) -> None:
        if self._name:
            progress.current().save_game(self._name, record)
            self._on_disk = progress.current().game(self._name)
