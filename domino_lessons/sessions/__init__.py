"""A game or a study as a list of steps: undo, the opponent and saving. No widget is here."""
