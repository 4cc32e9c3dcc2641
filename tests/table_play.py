"""Play at a table as a person would, and look for tiles that they should not see."""

import re

from pressing import elements, offered, press, send, settle, text

from domino_lessons import DOUBLE_SIX, cribbage
from domino_lessons.drawing.pieces import face
from domino_lessons.position.games import deal_is_over


def sensible_keys(table):
    """The presses that make one legal move or move things on. There are none at the end."""
    keys, game = offered(table), table.value
    if "New game" in keys or "Play again" in keys:
        return []
    onward = ("soon", "I am", "Next", "Count", "Against", "Peg it")
    if found := [key for key in keys if key.startswith(onward)]:
        return found[:1]
    view = game.view(game.to_move)
    if getattr(view, "phase", "") == "discard":
        pressed = elements(table, "button", class_="dl-tile", aria_pressed="true")
        chosen = [each["data-key"] for each in pressed]
        return [*sorted({str(tile) for tile in view.moves[0]} ^ set(chosen)), "Discard these two"]
    return [str(getattr(view.moves[0], "tile", view.moves[0]) or "Say go")]


def advance(table):
    """Let the computer move, then take one step, counting 4 and then 5. False at the end."""
    settle(table)
    keys = sensible_keys(table)
    if keys:
        press(table, *keys[:-1])
        count = "5" if "Count again" in text(table) else "4"
        send(table, keys[-1], **({"_0": count} if keys == ["Peg it"] else {}))
    return bool(keys)


PIPS = {tile: re.findall(r'd="[^"]*h\.1"', face(*tile).body)[:1] for tile in DOUBLE_SIX}


def on_page(table, tiles, *, supposing=False):
    """Those of the tiles whose name or pips are anywhere in what the page is sent."""
    state = table.get_state()
    page = str([value for name, value in state.items() if name not in ("_esm", "_css")])
    if supposing:  # The hand that a hint supposes is made up from the view, of unseen tiles.
        page = re.sub(r'<div class="dl-example">.*?</details>', "", page)
    names = re.findall(r"(?<![\d.])\d-\d(?![\d.])", page)
    return [tile for tile in tiles if str(tile) in names or any(d in page for d in PIPS[tile])]


def hidden_tiles(table, opponent):
    """The tiles that whoever is at the screen has no right to see. The person is in seat 0."""
    game = table.value
    deal, turn = game.deal, game.to_move
    if deal_is_over(game):
        return []
    if isinstance(deal, cribbage.Round):
        played = [step.tile for step in deal.view(0).log]
        public = [deal.starter, *played, *(tile for show in deal.shows for tile in show.tiles)]
        own = deal.dealt
        if turn is None and len(deal.shows) == 2:
            public += deal.crib
    else:
        public, own = list(deal.line.tiles), deal.hands
    public += [tile for pair in game.draws for tile in pair]
    if opponent != "friend":
        public += own[0]
    elif turn is not None and "show my tiles" not in table.html:
        public += own[turn]
    return DOUBLE_SIX.without(*public)
