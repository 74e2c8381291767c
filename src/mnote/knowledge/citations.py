"""Passages that were handed to a model under a number, and whether each is still in its source."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal

from mnote.access.scope import Scope
from mnote.access.users import User
from mnote.errors import Forbidden, MNoteError, NotFound
from mnote.knowledge.extraction.document import Document, Locator, Passage
from mnote.knowledge.knowledge import Knowledge
from mnote.workspace.paths import rebased
from mnote.workspace.workspace import Workspace

State = Literal["current", "stale", "deleted", "denied"]
# Code and links are matched only to be passed over. web/src/knowledge/marks.ts has the same rule.
MARK = re.compile(
    r"(?P<ticks>`++|~{3,}+)(?:[\s\S]*?(?P=ticks))?|\[\[[^\[\]\n]*\]\]|\\."
    r"|[\[【](?P<numbers>[0-9]{1,6}(?: ?[,，、] ?[0-9]{1,6})*)[\]】](?!\()"
)
_ONE_WORD = re.compile("[0-9A-Za-z]{2}")


@dataclass(frozen=True)
class Numbered:
    number: int
    path: str
    passage: Passage
    as_of: int  # the workspace's last change then; later ones may have moved the file

    def as_json(self) -> list[Any]:
        return [self.number, self.path, self.passage.as_json(), self.as_of]

    @classmethod
    def from_json(cls, fields: list[Any]) -> "Numbered":
        return cls(fields[0], fields[1], Passage.from_json(fields[2]), fields[3])


@dataclass(frozen=True)
class Citation:
    number: int
    path: str
    start_line: int
    end_line: int
    quote: str
    state: State
    locator: Locator
    reason: str | None = None  # why the source could not be read, where that is the cause


def numbers_in(mark: re.Match[str]) -> list[int]:
    return [int(number) for number in re.findall("[0-9]+", mark["numbers"] or "")]


def cited_in(text: str) -> list[int]:
    return list(dict.fromkeys(n for mark in MARK.finditer(text) for n in numbers_in(mark)))


def check(
    knowledge: Knowledge, user: User, workspace: Workspace, scope: Scope, cited: Iterable[Numbered]
) -> Iterator[Citation]:
    """Blocks. `scope` is an agent's, so a source that has become private is `denied`."""
    moves_after = cache(workspace.journal.moves_after)

    @cache
    def read(path: str) -> tuple[str, Document | MNoteError]:
        try:
            name, data = knowledge.load(user, workspace, scope, path)
            return name, knowledge.readings.of(name, data)
        except MNoteError as failure:
            return path, failure

    for each in cited:
        path, old = each.path, each.passage
        for move in (move for made in moves_after(each.as_of).values() for move in made):
            path = rebased(path, *move)
        path, document = read(path)
        then = Citation(
            each.number, path, old.start_line, old.end_line, old.text, "stale", old.locator
        )
        if isinstance(document, Forbidden):
            yield replace(then, path=each.path, quote="", state="denied", locator=Locator())
        elif isinstance(document, NotFound):
            yield replace(then, state="deleted")
        elif isinstance(document, MNoteError):
            yield replace(then, reason=document.message)
        elif now := _found_again(old, document):
            moved = replace(then, start_line=now.start_line, end_line=now.end_line)
            yield replace(moved, state="current", locator=now.locator)
        else:
            yield then


def _found_again(old: Passage, document: Document) -> Passage | None:
    """Of several places, the nearest."""
    lines, line, at = [], 1, 0
    for found in _places(old.text, document.text):
        line, at = line + document.text.count("\n", at, found), found
        lines.append(line)
    if not lines:
        return None
    start = min(lines, key=lambda line: abs(line - old.start_line))
    end = start + old.text.count("\n")
    holders = (passage.locator for passage in document.passages if passage.end_line >= start)
    locator = next(holders, old.locator)
    if document.rows:
        locator = replace(locator, row=document.rows[start - 1], end_row=document.rows[end - 1])
    return Passage(old.text, start, end, locator)


def _places(quote: str, text: str) -> Iterator[int]:
    """“450” is not still there in “4500”. As a pattern, the quote would stay in `re`'s cache."""
    start = text.find(quote)
    while start >= 0:
        end = start + len(quote)
        cuts_a_word = any(at and _ONE_WORD.match(text, at - 1) for at in (start, end))
        if not cuts_a_word:
            yield start
        start = text.find(quote, start + 1 if cuts_a_word else end)
