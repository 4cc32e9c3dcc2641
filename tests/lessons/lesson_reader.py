"""Run a notebook's cells with no kernel, and change them as a reader might."""

import ast
import json

from domino_lessons._support.syllabus import LESSONS, course_root


class Reader:
    """Someone with a lesson open. A cell is named by some text that is only in it."""

    def __init__(self, number, folder="notebooks"):
        cells = json.loads((course_root() / folder / LESSONS[number].file).read_bytes())["cells"]
        self.cells = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
        self.names = {}

    def place(self, text):
        (found,) = [place for place, source in enumerate(self.cells) if text in source]
        return found

    def change(self, old, new):
        place = self.place(old)
        self.cells[place] = self.cells[place].replace(old, new)
        return place

    def run(self, text):
        """Run a cell, and give the value of its last line."""
        *first, last = ast.parse(self.cells[self.place(text)]).body
        exec(ast.unparse(first), self.names)
        return (eval if isinstance(last, ast.Expr) else exec)(ast.unparse(last), self.names)

    def run_all(self):
        for source in self.cells:
            exec(source, self.names)
        return self

    def change_and_run(self, old, new):
        exec(self.cells[self.change(old, new)], self.names)
