"""The part of a passage that shows why it was found."""

import re
from collections.abc import Collection, Iterator

from mnote import limits
from mnote.knowledge.terms import UNSPACED, terms_of_word

Mark = tuple[int, int]
_LETTER = re.compile(rf"[^\W_{UNSPACED}]")
_WORD = re.compile(rf"{_LETTER.pattern}+(?:[\u0300-\u036f]+{_LETTER.pattern}*)*(?:\+\+|#\B)?")
_SIGNS = re.compile(f"[{UNSPACED}]+")
_LEAD = 30
_HEADING = re.compile(r"^ {0,3}#{1,6}[ \t]+(.*)", re.MULTILINE)
_BEFORE_AN_ITEM = re.compile(r"(?<=[^\s.:;!?·。\uff1a\uff1b])(?=\n[ \t>]*[-*+] )")
_MARKUP = re.compile(
    r"^[ \t>]*(?:```|~~~).*|^[-=*_|: \t]+$|^[ \t>]*(?:[-*+] (?:\[.\] )?|\[!\w+\])?"
    r"|\*\*|~~|`|!?\[\[|\]\]|\[\^\w+\]:?|!?\[([^\[\]]*)\]\([^()]*\)",
    re.MULTILINE,
)


def without_markup(text: str, terms: Collection[str]) -> str:
    """A heading is shown beside the snippet anyway, so it stays only where it matches."""

    def heading(line: re.Match[str]) -> str:
        return f"{line[1]} ·" if _marks(line[1], terms) else ""

    parted = _BEFORE_AN_ITEM.sub(" ·", _HEADING.sub(heading, text))
    plain = _MARKUP.sub(lambda markup: markup[1] or "", parted)
    return plain.strip().removesuffix("·") or text


def snippet_of(text: str, terms: Collection[str]) -> tuple[str, list[Mark]]:
    """On one line, with where the terms are in it, counted in code points."""
    text, room = " ".join(text.split()), limits.SNIPPET_CHARS
    marks = _marks(text, terms)

    def variety(start: int) -> int:
        return sum(map(len, {word for a, b, word in words if start <= a and b <= start + room}))

    words = [(a, b, text[a:b].casefold()) for a, b in marks]
    firsts = {word: at for at, _, word in reversed(words)}
    starts = [0, *sorted(max(at - _LEAD, 0) for at in firsts.values())]
    start = max(starts, key=variety) if len(text) > room else 0
    if start:
        start = text.find(" ", start - 1, start + _LEAD // 2) + 1 or start
    end = start + room
    if end < len(text):
        end = max(text.rfind(" ", end - _LEAD // 2, end + 1), 0) or end
    before, after = "…" * bool(start), "…" * (end < len(text))
    shift = len(before) - start
    shown = [(a + shift, b + shift) for a, b in marks if start <= a and b <= end]
    return before + text[start:end] + after, shown


def _marks(text: str, terms: Collection[str]) -> list[Mark]:
    words: list[Mark] = []
    pairs: list[Mark] = []
    signs: list[Mark] = []
    for word in set(_WORD.findall(text)):
        if not terms_of_word(word).isdisjoint(terms):
            words += (span for span in _spans(word, text) if _is_whole(text, *span))
    for term in filter(_SIGNS.fullmatch, terms):
        (pairs if len(term) > 1 else signs).extend(_spans(term, text))
    joined: list[Mark] = []
    for start, end in sorted(words + (pairs or signs)):
        if joined and start <= joined[-1][1]:
            start = joined.pop()[0]
        joined.append((start, end))
    return joined


def _spans(part: str, text: str) -> Iterator[Mark]:
    at = -1
    while (at := text.find(part, at + 1)) >= 0:
        yield at, at + len(part)


def _is_whole(text: str, start: int, end: int) -> bool:
    return not (_LETTER.match(text, end) or (start and _LETTER.match(text, start - 1)))
