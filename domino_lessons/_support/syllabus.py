"""The lessons, the paths through them, and where the course's own copy of them is kept."""

from dataclasses import dataclass
from pathlib import Path

FOLDERS = ("notebooks", "exercises", "solutions")


@dataclass(frozen=True)
class Lesson:
    """One lesson. Its notebook has the same file name in each of the three folders."""

    number: int
    name: str
    title: str
    summary: str

    @property
    def file(self) -> str:
        """The notebook's file name."""
        return f"{self.number:02}_{self.name}.ipynb"


LESSONS = (
    Lesson(0, "start_here", "Start here", "Win a three-tile deal"),
    Lesson(1, "the_set", "The set", "The 28 tiles, by suit and by total"),
    Lesson(2, "matching_and_go", "Matching and “go”", "Pose, match, pick an end, pass"),
    Lesson(3, "scoring", "Scoring", "Play out, block, tie, and reach 100"),
    Lesson(4, "the_worked_hands", "The worked hands", "Follow the book, and check it"),
    Lesson(5, "long_suits", "Long suits", "What to pose, and when to shut the game"),
    Lesson(6, "was_the_book_right", "Was the book right?", "Test its advice on every hand"),
    Lesson(7, "cribbage_the_deal", "Cribbage: the deal", "Discard, crib, starter, pegboard"),
    Lesson(8, "fifteens_and_pairs", "Fifteens and pairs", "Find every one"),
    Lesson(9, "runs_and_the_whole_hand", "Runs and the whole hand", "Count any hand"),
    Lesson(10, "the_play_to_31", "The play to 31", "Peg as the tiles go down"),
    Lesson(11, "choosing_a_discard", "Choosing a discard", "Weigh all fifteen choices"),
    Lesson(12, "a_game_to_61", "A game to 61", "Play whole games, and count your own hands"),
    Lesson(13, "write_a_player", "Write a player", "Enter your strategy in a tournament"),
    Lesson(
        14,
        "build_the_english_game",
        "Build the English game",
        "Write the rules, one function at a time",
    ),
    Lesson(
        15, "build_the_cribbage_scorer", "Build the cribbage scorer", "Count every hand there is"
    ),
    Lesson(16, "build_the_solver", "Build the solver", "Play perfectly"),
    Lesson(17, "reading_the_table", "Reading the table", "Count what is out, and weigh their hand"),
    Lesson(18, "pegging_well", "Pegging well", "Leads, replies and traps"),
    Lesson(19, "playing_to_the_score", "Playing to the score", "Choose the likeliest win"),
)


@dataclass(frozen=True)
class CoursePath:
    """Lessons to take in order, after the opening ones. Every other lesson is on just one path."""

    title: str
    summary: str
    lessons: tuple[Lesson, ...]


def _numbered(*numbers: int) -> tuple[Lesson, ...]:
    return tuple(LESSONS[number] for number in numbers)


OPENING = _numbered(0, 1)
PATHS = (
    CoursePath(
        "The English game",
        "Match the ends, block your opponent, and race to 100",
        _numbered(2, 3, 4, 5, 6, 17),
    ),
    CoursePath(
        "Domino Cribbage",
        "Find fifteens, pairs and runs, and peg your way to 61",
        _numbered(7, 8, 9, 10, 11, 12, 18, 19),
    ),
    CoursePath(
        "Python",
        "Build both games yourself, and then programs that play",
        _numbered(14, 15, 13, 16),
    ),
)


def route(lesson: Lesson) -> tuple[Lesson, ...]:
    """The opening lessons and then this lesson's path. An opening lesson leads to the first."""
    path = next((path for path in PATHS if lesson in path.lessons), PATHS[0])
    return (*OPENING, *path.lessons)


def course_root() -> Path:
    """The folder with the original notebooks and docs: in the wheel, or else the checkout."""
    package = Path(__file__).parent.parent
    return package / "_course" if (package / "_course").is_dir() else package.parent
