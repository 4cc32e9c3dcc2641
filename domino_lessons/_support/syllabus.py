"""The lessons, the parts that they fall into, and where the course's own copy of them is kept."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

FOLDERS = ("notebooks", "exercises", "solutions")
ENOUGH_TO_PLAY = "After this you know enough to play"


@dataclass(frozen=True)
class Lesson:
    """One lesson. Its notebook has the same file name in each of the three folders."""

    number: int
    name: str
    title: str
    summary: str
    note: str = ""
    """A signpost to show beside it, such as that the reader now knows enough to play."""

    @property
    def file(self) -> str:
        return f"{self.number:02}_{self.name}.ipynb"

    def link_to(self, heading: str) -> str:
        """The file, with Jupyter's anchor for a heading in it."""
        return f"{self.file}#{heading.replace(' ', '-')}"


LESSONS = (
    Lesson(0, "start_here", "Start here", "Win a three-tile deal"),
    Lesson(1, "the_set", "The set", "The 28 tiles, by suit and by total"),
    Lesson(2, "matching_and_go", "Matching and “go”", "Pose, match, pick an end, pass"),
    Lesson(3, "scoring", "Scoring", "Play out, block, tie, and reach 100", ENOUGH_TO_PLAY),
    Lesson(4, "the_worked_hands", "The worked hands", "Follow the book, and check it"),
    Lesson(5, "long_suits", "Long suits", "What to pose, and when to shut the game"),
    Lesson(6, "was_the_book_right", "Was the book right?", "Test its advice on every hand"),
    Lesson(7, "cribbage_the_deal", "Cribbage: the deal", "Discard, crib, starter, pegboard"),
    Lesson(8, "fifteens_and_pairs", "Fifteens and pairs", "Find every one"),
    Lesson(9, "runs_and_the_whole_hand", "Runs and the whole hand", "Count any hand"),
    Lesson(10, "the_play_to_31", "The play to 31", "Peg as the tiles go down", ENOUGH_TO_PLAY),
    Lesson(
        11, "choosing_a_discard", "Choosing a discard", "Weigh all fifteen choices", "This can wait"
    ),
    Lesson(12, "a_game_to_61", "A game to 61", "Play whole games, and count your own hands"),
    Lesson(13, "write_a_player", "Write a player", "Enter your strategy in a tournament"),
    Lesson(14, "build_the_english_game", "Build the English game", "One function for each rule"),
    Lesson(
        15, "build_the_cribbage_scorer", "Build the cribbage scorer", "Count every hand there is"
    ),
    Lesson(16, "build_the_solver", "Build the solver", "Play perfectly"),
    Lesson(
        17,
        "reading_the_table",
        "Reading the table",
        "Count the tiles you cannot see",
        "English game",
    ),
    Lesson(18, "pegging_well", "Pegging well", "Leads, replies and traps", "Cribbage"),
    Lesson(
        19, "playing_to_the_score", "Playing to the score", "Choose the likeliest win", "Cribbage"
    ),
    Lesson(20, "fives_and_threes", "Fives and Threes", "Write a new game, and play it", "Python"),
)


@dataclass(frozen=True)
class Final:
    """The test that ends a game's part. Its notebook is in `notebooks/` only."""

    game: Literal["english", "cribbage"]
    title: str
    summary: str

    @property
    def file(self) -> str:
        return f"{self.game}_final.ipynb"


@dataclass(frozen=True)
class Part:
    """Some lessons to take in order, and the final that ends them if they teach a game."""

    title: str
    summary: str
    lessons: tuple[Lesson, ...]
    final: Final | None = None

    @property
    def chapters(self) -> tuple[Lesson | Final, ...]:
        return (*self.lessons, self.final) if self.final else self.lessons


PARTS = (
    Part("Start", "Meet the tiles, and then take either game, or Python", LESSONS[0:2]),
    Part(
        "The English game",
        "Match the ends, block your opponent, and race to 100",
        LESSONS[2:7],
        Final("english", "The English final", "Find out whether you know the game"),
    ),
    Part(
        "Domino Cribbage",
        "Find fifteens, pairs and runs, and peg your way to 61",
        LESSONS[7:13],
        Final("cribbage", "The cribbage final", "Find out whether you know the game"),
    ),
    Part("Python", "Write a player, and see how the games are built", LESSONS[13:17]),
    Part("Going further", "Take whichever you like, once you know its game", LESSONS[17:]),
)
FINALS = tuple(part.final for part in PARTS if part.final)
CHAPTERS = tuple(chapter for part in PARTS for chapter in part.chapters)
"""Every lesson and final, in the order that the Next links follow."""


def course_root() -> Path:
    """The folder with the original notebooks and docs: in the wheel, or else the checkout."""
    package = Path(__file__).parent.parent
    return package / "_course" if (package / "_course").is_dir() else package.parent
