"""`python -m domino_lessons` is the `domino-lessons` command."""

from .cli import main

raise SystemExit(main())
