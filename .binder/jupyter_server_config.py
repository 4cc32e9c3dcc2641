"""Auto-run the course's cells, and save promptly. See docs/hosting.md."""

from domino_lessons.start.jupyter import configure

configure(c)  # noqa: F821
