"""Emphasis, code and links within a paragraph, whose marks go in pairs or not at all."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_MARKED = re.compile(
    r"`(?P<code>[^`\n]++)`"
    r"|!?\[\[(?P<page>[^\[\]\n]++)\]\]"
    r"|!?\[(?P<link>[^\[\]\n]++)\]\([^()\n]*+\)"
    r"|(?P<mark>(?<!\*)\*{1,3}+|(?<!\w)_{1,3}+|~~|==)(?=\S)"
    r"(?P<emphasis>(?:(?!(?P=mark)).)++)(?<=\S)(?P=mark)",
    re.DOTALL,
)


class Marked(NamedTuple):
    start: int
    words_start: int
    words_end: int
    end: int
    is_emphasis: bool


def marked_in(text: str, start: int = 0, end: int | None = None) -> Iterator[Marked]:
    """Inner ones first."""
    for found in _MARKED.finditer(text, start, len(text) if end is None else end):
        words = found.span(found.lastgroup or 0)
        if is_emphasis := found.lastgroup == "emphasis":
            yield from marked_in(text, *words)
        yield Marked(found.start(), *words, found.end(), is_emphasis)


def with_marks(text: str, start: int, end: int) -> tuple[int, int]:
    """The span, with the marks that it would empty or leave beside a space."""
    for marked in marked_in(text):
        if start <= marked.words_start and marked.words_end <= end:
            start, end = min(start, marked.start), max(end, marked.end)
        elif marked.is_emphasis:
            start = marked.start if start == marked.words_start else start
            end = marked.end if end == marked.words_end else end
    return start, end


def marks_to_keep(text: str, start: int, end: int) -> tuple[str, str]:
    """Those in the span that close emphasis before it, and those that open emphasis after it."""
    closing = opening = ""
    for marked in marked_in(text):
        mark = text[marked.start : marked.words_start] if marked.is_emphasis else ""
        if marked.start < start <= marked.words_end < end:
            closing += mark
        elif start <= marked.start < end < marked.end:
            opening = mark + opening
    return closing, opening
