"""A teacher's file of questions."""

from .own_sheet import as_toml, read_own_sheet

__all__ = ["as_toml", "read_own_sheet"]
