"""What every widget shares: Python draws the page, and the page reports what was pressed."""

import logging
from collections.abc import Callable, Container, Mapping, Sequence
from functools import cached_property, partial
from importlib.resources import files
from typing import Any

import anywidget
import traitlets
from ipywidgets.widgets.valuewidget import ValueWidget

from ..drawing import Picture, palette
from ..drawing.markup import Markup, join
from ..errors import DominoError
from ..storage import learners, progress
from .controls import Action, Controls, bar

LARGEST_UPLOAD = 200_000_000
_COLOURS = "".join(f"--{k.lower()}:{v};" for k, v in vars(palette).items() if k.isupper())

faults = logging.getLogger(__name__)
"""Hears of each exception that a board has turned into an apology."""
faults.addHandler(logging.NullHandler())


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


class Board(anywidget.AnyWidget):
    """A panel of felt. Subclasses give `_render` and `_picture`, and call `_redraw` once set up.

    `widget` holds what any ipywidget takes, such as `layout`.
    """

    _esm = _asset("board.js")
    _css = f".dl{{{_COLOURS}}}\n{_asset('board.css')}{_asset('coaching.css')}"
    _screen = traitlets.Dict().tag(sync=True)
    """All that the page ever receives, apart from downloads."""

    def __init__(self, label: str, **widget: Any) -> None:
        if unknown := [name for name in widget if name == "value" or not self.has_trait(name)]:
            raise TypeError(f"{type(self).__name__} takes no argument called {unknown[0]!r}")
        super().__init__(**widget)
        self._label = label
        self._fields: dict[str, str] = {}
        self._files: dict[str, bytes] = {}
        self._problem = ""
        self._warning: tuple[str, Mapping[str, Action]] | None = None
        """A question, and the actions that wait for it, each under its button's label."""
        self._notices: list[str] = []
        self._stamp = 0
        self._controls = Controls({})
        self._following = False
        self._progress = progress.current()
        self._cover: Callable[[Controls], Markup] | None = None
        """What is drawn in place of `_render` for now, such as a study board."""
        self._projecting = False
        """Whether the board fills the window, which the page does while it shows the way out."""
        self._acting = False
        """Whether the board is making a change of its own, after which it will be drawn anyway."""
        self.on_msg(self._receive)

    @property
    def html(self) -> str:
        """The page as it was last drawn."""
        return str(self._screen["html"])

    def _render(self, ui: Controls) -> Markup:
        raise NotImplementedError

    def _picture(self) -> Picture:
        """What a reader with no kernel sees. It must not depend on chance or on saved progress."""
        raise NotImplementedError

    def _follow(self, start_again: Action, names: Container[str] | None = None) -> None:
        """Keep up with the working learner's progress, or with only the ids in `names`.

        The board gives `_saved` or, if it has state of its own, `_take_in`. When the learner
        changes, `start_again` comes first, to forget what the last one entered.
        """
        self._following, self._start_again, self._watched = True, start_again, names
        self._progress.watch(self._hear)

    @cached_property
    def _saved(self) -> object:
        """What the board shows of the progress. After a change, it is read when next wanted."""
        return None

    def _take_in(self) -> bool:
        """Take up whatever something else may have saved, and say whether it was news."""
        return False

    def _hear(self, changed: frozenset[str] = frozenset()) -> None:
        """Catch up with a change to the things of these names or, with none, to anything."""
        if self._watched is None or not changed or any(name in self._watched for name in changed):
            if self._acting:
                self.__dict__.pop("_saved", None)
            elif self._catch_up():
                self._redraw()

    def _catch_up(self) -> bool:
        """Bring the board up to date, and say whether its screen has to change."""
        before = self.__dict__.pop("_saved", None)
        if self._progress is not progress.current():
            self._progress.flush()  # The last learner may have had work waiting to be saved.
            self._progress = progress.current()
            self._progress.watch(self._hear)
            self._forget_entries()
            self._problem, self._warning, self._notices, self._cover = "", None, [], None
            self._start_again()
        news = self._take_in() or self._saved != before
        return news or self._screen.get("learner") != str(learners.here().working())

    def _follow_learner(self) -> None:
        """If someone else has sat down, tell every board of the last learner's."""
        if self._following and self._progress is not progress.current():
            self._progress.announce()

    def _forget_entries(self) -> None:
        """Empty the fields, and ignore any press that is on its way from the page as it was."""
        self._fields.clear()
        self._stamp += 1

    def _keep(self) -> None:
        """Save whatever is to outlast the page. This follows each key that is typed in a field."""

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return {**data, **self._picture()._repr_mimebundle_()}, metadata

    def _take_problem(self, ui: Controls) -> Markup:
        """Why the last press was refused, or waits. If `_render` omits it, it goes at the foot."""
        problem, self._problem = self._problem, ""
        warning, self._warning = self._warning, None
        if not warning:
            return ui.message(problem, tone="wrong")
        words, actions = warning
        cancel = ui.button("Cancel", lambda: None, primary=True, data_urgent=True)
        consent = [ui.button(label, action) for label, action in actions.items()]
        return join(ui.message(words, tone="hint"), bar(cancel, consent))

    def _asking_first(self, words: str, consent: str, action: Action) -> Action:
        """An action that says what would be lost, and waits for the button called `consent`."""
        return partial(self._ask, words, {consent: action})

    def _ask(self, words: str, actions: Mapping[str, Action]) -> None:
        """Put a question, with Cancel and a button for each action."""
        self._warning = words, actions

    def _projector(self, ui: Controls, changed: Action) -> Markup:
        """The button that fills the window or leaves it, and then calls `changed`."""

        def flip() -> None:
            self._projecting = not self._projecting
            changed()

        label = "Back to the page" if self._projecting else "Fill the window"
        return ui.button(label, flip, key="projector", data_projecting=self._projecting)

    def _download(self, name: str, data: bytes) -> None:
        self.send({"download": name}, [data])

    def _redraw(self) -> None:
        ui = Controls(self._fields)
        body = (self._cover or self._render)(ui)
        self._notices += progress.current().take_notices()
        notices = (ui.message(notice, tone="hint") for notice in self._notices)
        html = join(body, self._take_problem(ui), notices)
        self._controls = ui
        self._screen = {
            "html": str(html),
            "label": self._label,
            "spoken": " ".join(ui.spoken),
            "pause": ui.pause,
            "stamp": self._stamp,
            "serial": self._screen.get("serial", 0) + 1,
            "largest": LARGEST_UPLOAD,
            "revisits": self._following,
            "learner": str(learners.here().working()) if self._following else "",
        }

    def _receive(self, _: object, message: dict[str, Any], buffers: Sequence[memoryview]) -> None:
        if "file" in message:
            name = str(message["file"])
            self._files[name] = self._files.get(name, b"") + b"".join(buffers)
            return
        fields = {name: str(text)[:2000] for name, text in message.get("fields", {}).items()}
        if "typed" in message:  # Nothing is drawn, since the reader's cursor is in the page.
            if message["typed"] == self._screen["serial"]:
                self._fields.update(fields)
                self._attempt(self._keep)
            return
        if resumed := progress.current().flush():
            self._notices = []
        if "revisit" in message:
            if self._following:
                self._hear()
            if resumed:
                self._redraw()
            return
        self._follow_learner()  # A press meant for the last learner's screen is then out of date.
        key = str(message.get("key"))
        action = self._controls.actions.get(key)
        if action and message.get("stamp") == self._stamp:
            self._fields.update(fields)
            self._stamp += key not in self._controls.light
            self._notices = []
            self._attempt(action)
            self._follow_learner()
        self._files = {}
        if not self._attempt(self._redraw):
            apology = Controls({}).message(self._problem, "Run the cell again.", tone="wrong")
            self._screen = {**self._screen, "html": str(apology), "pause": None}

    def _attempt(self, action: Action) -> bool:
        # Jupyter sends an error in a callback to a log that learners never see.
        was_acting, self._acting = self._acting, True
        try:
            action()
        except DominoError as error:
            self._problem = str(error)
        except Exception as error:
            faults.exception("%s failed", self._label)
            self._problem = f"Something went wrong in the course itself: {error!r}."
        else:
            return True
        finally:
            self._acting = was_acting
        return False


class ValueBoard(Board, ValueWidget):  # type: ignore[misc]
    """A board whose state is its `value`, for `observe`, `link` and `interact`.

    Subclasses give `_value` and `_adopt`. The value is never synced, since it may hold tiles
    that the page must not see.
    """

    def _value(self) -> Any:
        """The state as it stands now. It must be immutable."""
        raise NotImplementedError

    def _adopt(self, value: Any) -> None:
        """Take on a state that Python has set, or raise DominoError."""
        raise NotImplementedError

    @traitlets.validate("value")
    def _take_value(self, proposal: Any) -> Any:
        if proposal.value != self._value():
            if self._following and self._progress is not progress.current():
                self._catch_up()
            was_acting, self._acting = self._acting, True
            try:
                self._adopt(proposal.value)
            finally:
                self._acting = was_acting
            self._stamp += 1
            super()._redraw()
        return self._value()

    def _redraw(self) -> None:
        super()._redraw()
        try:
            self.value = self._value()
        except Exception as error:
            self._problem = f"A function that observes this widget raised {error!r}."
            super()._redraw()
