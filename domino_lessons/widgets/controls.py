"""The buttons and fields on one drawing of a widget, and what each one does."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from ..block import Line, Move
from ..drawing.figure import Picture
from ..drawing.line import line_of_play
from ..drawing.markup import Markup, join, tag, unbroken
from ..drawing.pieces import back, face
from ..tile import Tile

Action = Callable[[], object]


@dataclass
class Controls:
    """Makes controls and remembers their actions, so that only what is on show can be pressed."""

    fields: dict[str, str]
    actions: dict[str, Action] = field(default_factory=dict)
    light: set[str] = field(default_factory=set)
    """Controls, such as a toggle, that leave the rest of the picture up to date."""
    spoken: list[str] = field(default_factory=list)
    pause: int | None = None

    def button(
        self,
        label: object,
        action: Action | None,
        *,
        key: str | None = None,
        primary: bool = False,
        light: bool = False,
        pressed: bool | None = None,
        **attributes: object,
    ) -> Markup:
        """A button. With no action it is greyed, but can still hold the focus."""
        key = key or str(label)
        if action:
            self.actions[key] = action
        if light or pressed is not None:
            self.light.add(key)
        attributes.setdefault("class_", "dl-button dl-primary" if primary else "dl-button")
        return tag(
            "button", label, type="button", data_key=key, data_primary=primary,
            aria_disabled=None if action else "true",
            aria_pressed=None if pressed is None else str(pressed).lower(), **attributes,
        )  # fmt: skip

    def tiles(
        self,
        held: Iterable[Tile],
        action: Callable[[Tile], object] | None,
        *,
        label: str,
        chosen: Collection[Tile] | None = None,
        lit: Collection[Tile] = (),
        lit_means: str = "marked",
        totals: bool = False,
    ) -> Markup:
        """A row of tiles to click. Give `chosen` to make them toggles."""
        buttons = []
        for tile in held:
            drawn, looks = _tile(tile, totals, lit_means if tile in lit else "")
            click = action and partial(action, tile)
            down = None if chosen is None else tile in chosen
            buttons.append(self.button(drawn, click, key=str(tile), pressed=down, **looks))
        return group(label, buttons, "dl-tiles")

    def choice(
        self, label: str, options: Mapping[str, str], now: str, action: Callable[[str], object]
    ) -> Markup:
        """A row of buttons of which one is down. `options` gives each value its wording."""
        buttons = (
            self.button(text, partial(action, value), key=f"{label}: {text}", pressed=value == now)
            for value, text in options.items()
        )
        return group(label, buttons)

    def text(
        self, name: str, label: str, *, enter: str | None = None, short: bool = False
    ) -> Markup:
        """A field to type in. Enter presses the button whose key is `enter`."""
        box = tag(
            "input", type="text", value=self.fields.get(name, ""), data_field=name, maxlength=2000,
            data_key=f"field {name}", data_enter=enter, autocomplete="off", spellcheck="false",
        )  # fmt: skip
        style = "dl-field dl-short" if short else "dl-field"
        return tag("label", tag("span", label), box, class_=style)

    def numbers(self, labels: Sequence[str], *, enter: str, extra: str = "") -> Markup:
        """Fields named "0", "1" and so on, with a keypad so that no keyboard is needed."""
        boxes = (self.text(str(i), each, enter=enter, short=True) for i, each in enumerate(labels))
        names = {"⌫": "delete", "/": "divided by", ".": "point", "−": "minus"}
        keys = (
            tag(
                "button", key, type="button", class_="dl-button", data_type=key, tabindex=-1,
                aria_label=names.get(key),
            )
            for key in f"1234567890{extra}⌫"
        )  # fmt: skip
        return join(
            bar(boxes),
            len(labels) > 1 and quiet("Click each box in turn to fill it."),
            tag("div", keys, class_="dl-keypad", role="group", aria_label="Keypad"),
        )

    def upload(self, label: str, action: Action, *, accept: str = "", many: bool = False) -> Markup:
        """A button that asks for files. The action finds them in the widget's `_files`."""
        return self.button(label, action, light=True, data_upload=accept or True, data_many=many)

    def message(self, *sentences: object, tone: str = "plain") -> Markup:
        """Words to show and to announce. The tones are "plain", "right", "wrong" and "hint"."""
        text = " ".join(str(sentence) for sentence in sentences if sentence)
        if not text:
            return Markup()
        self.spoken.append(text)
        sign = {"right": "✓", "wrong": "✗", "hint": "›"}.get(tone)
        mark = sign and tag("span", sign, class_="dl-sign", aria_hidden="true")
        return tag("p", mark, tag("span", unbroken(text)), class_=f"dl-message dl-{tone}")

    def soon(self, action: Action, pause: int = 700, *, light: bool = False) -> None:
        """Do something once this drawing has been on show for some milliseconds."""
        self.button("soon", action, light=light)  # The page presses it, though it is not drawn.
        self.pause = pause


def _tile(tile: Tile, totals: bool, lit_as: str) -> tuple[Markup, dict[str, Any]]:
    """A tile above its label, and its element's attributes. If it is lit, `lit_as` says why."""
    spoken = filter(None, (str(tile), f"total {tile.pips}" if totals else "", lit_as))
    drawn = join(face(*tile, lit=bool(lit_as)).svg(), tag("span", tile.pips if totals else tile))
    style = "dl-tile dl-lit" if lit_as else "dl-tile"
    return drawn, {"class_": style, "aria_label": ", ".join(spoken)}


def heading(text: str) -> Markup:
    """What the learner is asked to do, at the head of a widget."""
    return tag("p", unbroken(text), class_="dl-task") if text else Markup()


def quiet(text: object) -> Markup:
    """A remark in small, pale type."""
    return tag("p", text, class_="dl-quiet")


def cards(items: object) -> Markup:
    """List items, each on a panel of its own."""
    return tag("ol", items, class_="dl-list dl-cards")


def until_edited(judged: object, afterwards: Markup | None = None) -> Markup:
    """A verdict, which the page itself takes away as soon as a field is typed in."""
    return join(
        tag("div", judged, class_="dl-judged"),
        afterwards and tag("div", afterwards, class_="dl-unjudged", hidden=True),
    )


def bar(*children: object, **attributes: object) -> Markup:
    """Things side by side, wrapping in a narrow window."""
    return tag("div", *children, class_="dl-bar", **attributes)


def group(label: str, children: object, style: str = "dl-bar") -> Markup:
    """Things side by side, under a heading that also names them for a screen reader."""
    heading = tag("div", label, class_="dl-label", aria_hidden="true")
    return tag("div", heading, tag("div", children, class_=style), role="group", aria_label=label)


def shown(picture: Picture) -> Markup:
    """A picture inside a widget, which has its own felt."""
    return picture.figure.svg(picture.text, class_="dl-picture")


def laid_out(
    label: str, held: Iterable[Tile] | int, *, lit: Collection[Tile] = (), totals: bool = False
) -> Markup:
    """Tiles to look at, which wrap in a narrow window. A number means so many face down."""
    if held and isinstance(held, int):
        backs = (back().scaled(0.6).svg() for _ in range(held))
        row = tag("span", backs, role="img", aria_label=f"{held} face down", class_="dl-backs")
        return group(label, row, "dl-tiles")
    tiles = []
    for tile in () if isinstance(held, int) else held:
        drawn, looks = _tile(tile, totals, "marked" if tile in lit else "")
        tiles.append(tag("span", drawn, role="img", **looks))
    return group(label, tiles or tag("span", "no tiles"), "dl-tiles")


def the_line(line: Line, lit: Tile | None = None) -> Markup:
    """The line of play, laid out both for a wide window and for a narrow one."""
    both = (
        tag("div", shown(line_of_play(line, room=room, lit=lit)), class_=style)
        for room, style in ((14, "dl-wide"), (7, "dl-narrow"))
    )
    return tag("div", both, class_="dl-line")


def choose_end(ui: Controls, tile: Tile, line: Line, lay: Callable[[Move], object]) -> Markup:
    """A button for each end that a tile could go against."""
    buttons = (
        ui.button(f"Against the {move.end}", partial(lay, move), primary=True, data_urgent=i == 0)
        for i, move in enumerate(line.moves(tile))
    )
    ui.spoken.append(f"{tile} fits both ends.")
    return group(f"{tile} fits both ends. Where will you lay it?", buttons)


def folded(title: str, *children: object) -> Markup:
    """A section that opens when its title is clicked."""
    return tag("details", tag("summary", title, data_key=f"fold {title}"), *children)


def link(text: object, path: str, **attributes: object) -> Markup:
    """A link to another file of the course, from the notebook that shows the widget."""
    return tag("a", text, href=path, data_course=True, **attributes)


def apart(*children: object, **attributes: object) -> Markup:
    """Groups side by side, with space between them."""
    return tag("div", *children, class_="dl-apart", **attributes)


def toggle(chosen: list[Tile], tile: Tile) -> None:
    if tile in chosen:
        chosen.remove(tile)
    else:
        chosen.append(tile)
