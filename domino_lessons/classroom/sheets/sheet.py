"""A sheet as the teacher sets it, and the copy that each pupil is dealt."""

import hashlib
import json
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count, islice

from ..._support.words import quoted
from ...errors import DominoError
from ...questions.generate import Spec, check_level
from ...questions.kinds import build
from ...questions.question import Question
from .. import names
from ..paper import lesson_name
from ..watching import Watch, unwatched
from .codes import SERIALS, Code, fingerprint
from .own_sheet import OwnSheet
from .stock import QUESTIONS, check_has_sheet, deal

MOST_QUESTIONS_IN_ALL, _MOST_CHARACTERS = 30_000, 10_000_000
_VARIED_CLASSES = range(10, 200)
"""In a smaller class there is little to copy. In a larger one, chance evens the answers out."""
_TRIES = 12


@dataclass(frozen=True)
class Copy:
    """One pupil's sheet. The label is the name, with whatever tells namesakes apart."""

    name: str
    id: str
    code: Code
    specs: list[Spec]
    label: str = ""
    pupil: str = ""
    """Their key in the class book. It is "" while namesakes leave it in doubt."""

    def questions(self, size: int) -> list[Question]:
        """What it asks, which is checked only now, as a year's book has so many."""
        with suppress(ValueError, TypeError, LookupError, AttributeError, ArithmeticError):
            if len(self.specs) == size:
                return list(map(build, self.specs))
        raise DominoError(
            f"The class file is damaged: the questions for {self.name} cannot be read."
        )


@dataclass(frozen=True)
class Sheet:
    """A lesson's sheet or, with no lesson, the teacher's own."""

    lesson: int | None
    level: int = 1
    hints: bool = False
    seed: str = ""
    own: OwnSheet | None = None
    site: str = ""
    """The address of the page "My sheet", if it is known."""
    edition: int = 2
    test: bool = False

    def __post_init__(self) -> None:
        if not self.own:
            check_has_sheet(self.lesson)
        check_level(self.level)
        if self.test and self.hints:
            raise DominoError("A test has no hints. Set it for practice, or without them.")

    def __str__(self) -> str:
        what = quoted(self.own.title) if self.own else f"lesson {self.lesson}"
        how = "as a test" if self.test else "with hints" if self.hints else "without hints"
        seed = f", seed {quoted(self.seed)}" if self.seed else ""
        return f"{what} at level {self.level}, {how}{seed}"

    @property
    def name(self) -> str:
        """What the sheet is called in a file's name or a column's heading."""
        return names.slug(self.own.title).lower() if self.own else f"{self.lesson:02}-sheet"

    @property
    def title(self) -> str:
        return self.own.title if self.own else lesson_name(self.lesson or 0)

    @property
    def label(self) -> str:
        return self.own.title if self.own else f"Lesson {self.lesson} sheet"

    @property
    def full_title(self) -> str:
        """What is at the head of each page. The seed keeps a resit's key from the first sheet's."""
        asides = ", ".join(filter(None, ["test" if self.test else "", self.seed]))
        return f"{self.title} ({asides})" if asides else self.title

    @property
    def size(self) -> int:
        return len(self.own.questions) if self.own else QUESTIONS

    @property
    def subject(self) -> str:
        """The same for a sheet and its resits, and for a test once its answers are corrected."""
        return f"{self.digest or self.lesson}/{'test' if self.test else 'practice'}"

    @property
    def key(self) -> str:
        """The same for one sitting of a sheet, at whatever level."""
        return f"{self.subject}/{self.edition}/{self.seed}"

    @property
    def digest(self) -> str:
        """Of a teacher's own questions. In a test, no code may depend on the answers."""
        return (self.own.as_test if self.test else self.own).digest if self.own else ""

    def deal(
        self, pupils: Sequence[str], given: Sequence[Copy] = (), watch: Watch = unwatched
    ) -> list[Copy]:
        """A copy for each name, unlike those that have been `given`.

        Where a question has only three answers, chance would now and then give one of them to most
        of a class. So a code that would do that is passed over.
        """
        size = len(pupils) + len(given)
        characters = len(json.dumps(self.own.plain)) if self.own else 1
        most = min(MOST_QUESTIONS_IN_ALL // self.size, _MOST_CHARACTERS // characters)
        if size > most:  # Each has their own copy of a teacher's wording.
            raise DominoError(f"This sheet can be dealt to at most {most:,} pupils in one class.")
        asked = self.own.questions if self.own else ()
        places = [at for at in range(self.size) if not asked or asked[at].recipe]
        if size not in _VARIED_CLASSES or (self.edition == 1 and not asked):
            places = []

        def answers(specs: Sequence[Spec]) -> list[tuple[int, str]]:
            return [(place, build(specs[place]).answer) for place in places]

        taken = {copy.code.serial for copy in given}
        times = Counter(answer for copy in given for answer in answers(copy.specs))
        copies = []
        for name in watch(pupils, "Dealing"):
            for copy in islice(self._free_copies(name, taken), _TRIES):
                theirs = answers(copy.specs)
                if all(times[answer] < size // 2 for answer in theirs):
                    break
            taken.add(copy.code.serial)
            times.update(theirs)
            copies.append(copy)
        return copies

    def _free_copies(self, name: str, taken: Collection[int]) -> Iterator[Copy]:
        mark = fingerprint(self.digest, test=self.test) if self.own else 0
        # Starting from the name means that lost codes can be made again from the class list.
        for attempt in count():
            seed = f"{self.seed}/{self.digest or self.lesson}/{names.key(name)}/{attempt}"
            hashed = hashlib.sha256(seed.encode(errors="replace")).digest()
            serial = int.from_bytes(hashed) % SERIALS
            code = Code(self.lesson, self.level, self.hints, serial, self.edition, mark, self.test)
            if serial not in taken:
                yield Copy(name, "", code, self.own.deal(code) if self.own else deal(code)[0], name)
