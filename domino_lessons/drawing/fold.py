"""A picture that would give away an answer, kept under a fold until the reader opens it."""

from dataclasses import dataclass
from typing import Any

from .figure import Picture
from .markup import Markup, tag


@dataclass(frozen=True, repr=False)
class Folded:
    """A picture that shows itself in a notebook as a closed fold."""

    picture: Picture
    summary: str = "Open this when you have answered"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        shown = self.picture._repr_mimebundle_()
        fold = tag("details", tag("summary", self.summary), Markup(shown["text/html"]))
        return {**shown, "text/html": str(fold)}

    def __repr__(self) -> str:
        return self.picture.text
