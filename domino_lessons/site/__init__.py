"""The course as a static web site, with Python running in the visitor's browser."""

from .builder import build
from .server import serving

__all__ = ["build", "serving"]
