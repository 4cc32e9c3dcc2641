"""Class lists: from a file to pupils."""

from .reading import Entry

__all__ = ["Entry"]
