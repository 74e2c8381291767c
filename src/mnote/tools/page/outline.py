"""A page as the parts that people name, each with its lines. Edits splice those lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Literal

from mnote.errors import BadInput
from mnote.knowledge.terms import query_terms, terms_in
from mnote.tools.matching import words_pattern
from mnote.workspace.front_matter import front_matter_end

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

Kind = Literal["field", "heading", "paragraph", "item", "header", "row"]
ITEM = re.compile(
    r"(?P<lead>[\s>]*)(?P<marker>[-*+]|\d{1,9}[.)])(?P<gap>[ \t]+|$)(?P<box>\[[ xX]\](?: |$))?"
)
FIELD = re.compile(r"(?P<name>[^\s#-][^:]*):(?=\s|$)")
CELL_EDGE = re.compile(r"(?<!\\)\|")
LABELLED = re.compile(r"[-*+ ]*(?P<label>[^:：]+?)\**(?::\** +|：\**)(?P<value>.+)")
TABLE_RULE = re.compile(r"-:? *\||\| *:?--")
_NO_TITLE = "".join(rf"(?<!\b{title})" for title in ("Dr", "Mr", "Mrs", "Ms", "Prof", "St"))
SENTENCE_END = re.compile(
    _NO_TITLE + r"[.!?]+[\"'”’)*_]*(?:\s+(?![a-z])|\Z)|[。！？]+[”」）]*\s*|\Z"
)
_QUOTED = re.compile(r"(?: {0,3}> ?)*")
_LISTED = 12
_QUOTED_CHARS = 120


@dataclass(frozen=True)
class Part:
    kind: Kind
    start: int
    end: int  # an item's takes in the lists under it
    text: str  # an item's does not
    group: int = 0  # the first line of its list or table
    nested: bool = False

    @property
    def lead(self) -> str:
        """What stands before its words: an item's marker, or a quote's mark."""
        marks = (ITEM if self.kind == "item" else _QUOTED).match(self.text)
        return marks[0] if marks else ""

    @property
    def level(self) -> int:
        """A heading's."""
        hashes = len(self.text) - len(self.text.lstrip("#"))
        return hashes or (1 if self.text.rstrip().endswith("=") else 2)

    @property
    def name(self) -> str:
        """What a person would call it."""
        if self.kind == "item":
            return self.text.removeprefix(self.lead).strip()
        if self.kind in ("row", "header"):
            return cells_of(self.text)[0]
        if self.kind == "field":
            return self.text.partition(":")[0].strip("\"' ")
        return self.text.partition("\n")[0].strip("# ") if self.kind == "heading" else self.text


class Outline:
    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        end = front_matter_end(text)
        self.body_start = text.count("\n", 0, end) + 1 if end else 0
        body = "\n" * self.body_start + "\n".join(self.lines[self.body_start :])
        self.parts = [*self._fields(), *self._parts_in(_blocks(body))]

    def all(self, *kinds: Kind) -> list[Part]:
        return [part for part in self.parts if part.kind in kinds]

    def beside(self, part: Part) -> list[Part]:
        """The items of its list or the rows of its table, itself among them."""
        return [each for each in self.all(part.kind) if each.group == part.group]

    def spliced(self, start: int, end: int, *lines: str) -> str:
        return "\n".join([*self.lines[:start], *lines, *self.lines[end:]])

    def is_blank(self, line: int) -> bool:
        return 0 <= line < len(self.lines) and not self.lines[line].strip("> \t")

    def _fields(self) -> Iterator[Part]:
        closing = self.body_start - 1
        starts = [line for line in range(1, closing) if FIELD.match(self.lines[line])]
        for start, end in zip(starts, [*starts[1:], closing], strict=False):
            while self.lines[end - 1].startswith("#") or self.is_blank(end - 1):
                end -= 1
            yield self._part("field", start, end)

    def _parts_in(self, node: "SyntaxTreeNode", nested: bool = False) -> Iterator[Part]:
        for child in node.children:
            start, end = child.map or (0, 0)
            if child.type == "heading":
                yield self._part("heading", start, end)
            elif child.type == "paragraph" and not nested:
                yield self._part("paragraph", start, end)
            elif child.type == "table":
                yield self._part("header", start, start + 1, start)
                yield from (self._part("row", at, at + 1, start) for at in range(start + 2, end))
            elif child.type == "list_item" and node.map:
                while self.is_blank(end - 1):
                    end -= 1
                below = (c.map[0] for c in child.children if c.type.endswith("_list") and c.map)
                text = "\n".join(self.lines[start : max(min(below, default=end), start + 1)])
                yield Part("item", start, end, text, node.map[0], nested)
                yield from self._parts_in(child, nested=True)
            else:
                yield from self._parts_in(child, nested)

    def _part(self, kind: Kind, start: int, end: int, group: int = 0) -> Part:
        return Part(kind, start, end, "\n".join(self.lines[start:end]), group)


def _blocks(text: str) -> "SyntaxTreeNode":
    from markdown_it import MarkdownIt  # slow to import
    from markdown_it.tree import SyntaxTreeNode

    parser = MarkdownIt("commonmark").enable("table").disable(["inline", "text_join"])
    return SyntaxTreeNode(parser.parse(text))


def cells_of(row: str) -> list[str]:
    cells = [cell.strip() for cell in CELL_EDGE.split(row.lstrip("> \t"))]
    return cells[not cells[0] : len(cells) - (not cells[-1])] or [""]


def sentences_of(text: str) -> list[str]:
    stops = sorted({0, *(stop.end() for stop in SENTENCE_END.finditer(text))})
    return [text[start:end].strip() for start, end in pairwise(stops)]


def named(parts: Sequence[Part], words: str) -> list[Part]:
    """Those that are called so or, failing that, those that hold the words."""
    if not words.strip():
        return []
    pattern = words_pattern(words.strip())
    called = [part for part in parts if pattern.fullmatch(part.name)]
    return called or [part for part in parts if pattern.search(part.text)]


def the_one(parts: Sequence[Part], words: str, noun: str) -> Part:
    found = fitting(parts, words)
    if len(found) == 1:
        return found[0]
    if found:
        raise BadInput(f"“{words}” fits more than one {noun}.{listed(found)}")
    raise BadInput(f"No {noun} has “{words}”.{listed(parts)}")


def fitting(parts: Sequence[Part], words: str) -> list[Part]:
    """As `named`, or else by stems, so that “the bee” finds “I keep bees”."""
    wanted = query_terms(words).keys()
    return named(parts, words) or [p for p in parts if wanted and wanted <= set(terms_in(p.text))]


def listed(parts: Sequence[Part]) -> str:
    if not 0 < len(parts) <= _LISTED:
        return ""
    choices = "\n".join(part.text[:_QUOTED_CHARS] for part in parts)
    return f" If you meant one of these, call the tool again with it:\n{choices}"
