"""Bytes to text."""

from ..._support.text import decode

__all__ = ["decode"]
