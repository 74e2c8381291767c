"""Finds the one place that `old_text` means, and changes only what differs from `new_text`.

Models straighten quotes, narrow punctuation and lose spaces. Such a text still matches, and the
file keeps its own characters wherever the model meant no change.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from rapidfuzz import fuzz

from mnote.errors import BadInput
from mnote.workspace.hunks import hunks_between

Span = tuple[int, int]
_SPACE = r"[^\S\n]"
_LETTER = r"[^\W\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff]"  # of scripts that space their words
_TOKEN = re.compile(rf"({_SPACE}*+)({_LETTER}+|.|\Z)", re.DOTALL)
_WORD = re.compile(_LETTER)
# Underscores join the parts of snake_case, but around _a word_ they are emphasis.
_ALPHANUMERIC = _LETTER.replace("^", "^_")
_WORD_START = "".join(f"(?<!{_ALPHANUMERIC}{'_' * count})" for count in range(3))
_WORD_END = f"(?!_{{0,2}}{_ALPHANUMERIC})"
_FULL_WIDTH = 0xFEE0
_ALIKE = [
    '"“”„‟«»＂「」',
    "'‘’‚‛＇『』",
    ",，、",
    ".．。",
    "[［【",
    "]］】",
    *(mark + chr(ord(mark) + _FULL_WIDTH) for mark in "!#$%&()*+-/:;<=>?@\\^`{|}~"),
]
_CLASSES = {mark: f"[{re.escape(marks)}]" for marks in _ALIKE for mark in marks}
_PLACES_NAMED = 10
_NEAR_ENOUGH = 55
_NEAREST_CHARS = 1500
_COMPARED_CHARS = 200


class _Token(NamedTuple):
    gap: str  # the spaces before it
    text: str


class Ambiguous(BadInput):
    pass


def replace_once(text: str, old: str, new: str, at: Span | None = None, whole: str = "file") -> str:
    """With `at`, only the matches that overlap it count. `whole` is what an error calls `text`."""
    if not old:
        if text:
            raise BadInput(
                "old_text is empty. To add text, give the line next to it as old_text, "
                "and that line with the addition as new_text."
            )
        return new
    if span := _only_match(_exactly(old, text), text, at):
        return text[: span[0]] + new + text[span[1] :]
    wanted = _tokens(old)
    if len(wanted) > 1 and (span := _only_match(_loosely(wanted, text), text, at)):
        start, end = _with_outer_spaces(text, span, wanted)
        edited = respelled(text[start:end], old, new)
        return text[:start] + edited + text[end:]
    raise BadInput(f"old_text is not in the {whole}, so nothing was changed. {_nearest(text, old)}")


def only_words(text: str, words: str) -> Span | None:
    """Their one place, if they have one. “2” means the number 2, and is no part of “200”."""
    found = list(words_pattern(words).finditer(text)) if words.strip() else []
    found = [match for match in found if match[0] == words] or found
    return found[0].span() if len(found) == 1 else None


def respelled(found: str, old: str, new: str) -> str:
    """`new`, with the characters of `found` wherever it agrees with `old`."""
    return _carry_over(_tokens(found), _tokens(old), _tokens(new))


def words_pattern(words: str) -> re.Pattern[str]:
    """Matches them loosely and in any case, but never as a piece of a longer word."""
    loose = _loose_pattern(_tokens(words)).pattern
    start = _WORD_START if _WORD.match(words[:1]) else ""
    end = _WORD_END if _WORD.match(words[-1:]) else ""
    return re.compile(start + loose + end, re.IGNORECASE)


def _tokens(text: str) -> list[_Token]:
    """The last one is empty, and carries the trailing spaces."""
    tokens = [_Token(*match.groups()) for match in _TOKEN.finditer(text)]
    return tokens[: [token.text for token in tokens].index("") + 1]


def _loose_pattern(tokens: list[_Token]) -> re.Pattern[str]:
    parts, before = [], ""
    for token in tokens[:-1]:
        if before:
            parts.append(_SPACE + ("++" if _would_fuse(before, token.text) else "*+"))
        parts.append(_CLASSES.get(token.text) or re.escape(token.text))
        before = token.text
    return re.compile("".join(parts))


def _would_fuse(left: str, right: str) -> bool:
    return bool(_WORD.match(left[-1:]) and _WORD.match(right))


def _only_match(places: Iterator[Span], text: str, at: Span | None) -> Span | None:
    found = (s for s in places if not at or (s[0] < at[1] and at[0] < s[1]))
    spans = list(islice(found, _PLACES_NAMED + 1))
    if len(spans) > 1:
        lines = dict.fromkeys(str(_line_at(text, start)) for start, _ in spans[:_PLACES_NAMED])
        count = len(spans) if len(spans) <= _PLACES_NAMED else f"more than {_PLACES_NAMED}"
        raise Ambiguous(
            f"old_text matches {count} places (line {', '.join(lines)}), so nothing was changed. "
            "Add some of the text around the one that you mean."
        )
    return spans[0] if spans else None


def _exactly(old: str, text: str) -> Iterator[Span]:
    """With those that overlap. As a pattern, `old` would stay in `re`'s cache."""
    at = -1
    while (at := text.find(old, at + 1)) >= 0:
        yield at, at + len(old)


def _loosely(wanted: list[_Token], text: str) -> Iterator[Span]:
    pattern, at = _loose_pattern(wanted), 0
    while match := pattern.search(text, at):
        yield match.span()
        at = match.start() + 1


def _with_outer_spaces(text: str, span: Span, wanted: list[_Token]) -> Span:
    start, end = span
    while wanted[0].gap and start and text[start - 1] in " \t":
        start -= 1
    while wanted[-1].gap and end < len(text) and text[end] in " \t":
        end += 1
    return start, end


def _carry_over(found: list[_Token], old: list[_Token], new: list[_Token]) -> str:
    """`new`, spelled as `found` wherever it agrees with `old`. Those two pair token by token."""
    parts = [""]
    for token, (index, same) in zip(new, _origins(old, new), strict=True):
        gap, text = token
        if index is not None:
            text = found[index].text if same else text
            if gap == old[index].gap and (found[index].gap or not _would_fuse(parts[-1], text)):
                gap = found[index].gap
        parts.append(gap + text)
    return "".join(parts)


def _origins(old: list[_Token], new: list[_Token]) -> Iterator[tuple[int | None, bool]]:
    """For each new token: the old one whose place it takes, and whether it is the same."""
    at = 0
    for hunk in hunks_between([t.text for t in old], [t.text for t in new]):
        yield from ((index, True) for index in range(at, hunk.start))
        for offset in range(len(hunk.items)):
            yield (hunk.start if offset == 0 and hunk.end > hunk.start else None), False
        at = hunk.end
    yield from ((index, True) for index in range(at, len(old)))


def _nearest(text: str, old: str) -> str:
    near = fuzz.partial_ratio_alignment(old[:_COMPARED_CHARS], text, score_cutoff=_NEAR_ENOUGH)
    if not near or not text.strip():
        return "Read the file, then copy old_text from it exactly."
    start = text.rfind("\n", 0, near.dest_start + 1) + 1
    start = max(start, near.dest_start - _COMPARED_CHARS)
    end = text.find("\n", max(near.dest_end - 1, near.dest_start + len(old) - 1, start))
    shown = text[start : end if end >= 0 else None][:_NEAREST_CHARS]
    return f"The nearest text, at line {_line_at(text, start)}, is:\n{shown}"


def _line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
