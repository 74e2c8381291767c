"""Taking a word, a sentence or a whole part of a page away."""

import re
from typing import Literal

from mnote.errors import BadInput
from mnote.tools.matching import words_pattern
from mnote.tools.page.fields import has_entry, list_fields, without_entry
from mnote.tools.page.inline import marked_in, marks_to_keep, with_marks
from mnote.tools.page.outline import (
    SENTENCE_END,
    Outline,
    Part,
    listed,
    sentences_of,
    the_one,
)

Extent = Literal["word", "sentence", "item", "task", "row", "line", "paragraph"]
_CALLOUT_KIND = re.compile(r"\[![\w-]+\][+-]? *+")
# A callout's title and a line such as “Age: 4” end with their line, though they have no full stop.
_LINE_OF_ITS_OWN = re.compile(
    rf"(?m)(?:\A{_CALLOUT_KIND.pattern}|^\w[\w ]{{0,20}}: ).*\n[> \t]*+(?![a-z])"
)


def delete(page: Outline, words: str, extent: Extent) -> str:
    part = the_one(page.parts, words, "line")
    if part.kind == "header":
        raise BadInput("That is the table's head, not one of its rows.")
    if part.kind in ("paragraph", "heading") and extent in ("item", "task", "row"):
        raise BadInput(
            f"“{words}” is in a {part.kind}, not in a list or a table. Call delete_text with the "
            f"part word, sentence or paragraph.{listed(page.all('item', 'row'))}"
        )
    if words_pattern(words.strip()).fullmatch(part.name) or _means_all(page, part, extent):
        _refuse_loss(part, words, extent)
        return _without_part(page, part)
    lead = part.lead
    text = part.text.removeprefix(lead)
    if not (found := list(words_pattern(words.strip()).finditer(text))):
        raise BadInput(
            f"“{words}” is not there. Call delete_text with a keyword copied from: {part.text}"
        )
    is_entry = part in list_fields(page) and (extent != "word" or has_entry(part, words))
    if is_entry and len(found) == 1:
        return without_entry(page, part, found[0].span())
    spans = {_widened(text, match.span(), extent) for match in (found[0], found[-1])}
    if len(spans) > 1:
        raise BadInput(f"“{words}” is there {len(found)} times. Give more.")
    start, end = spans.pop()
    rest = _without_span(text, start, end)
    if not rest.strip("> \t"):
        _refuse_loss(part, words, extent)
        return _without_part(page, part)
    # A next line that moves up has an indent or a quote mark of its own.
    rest = lead + (rest.lstrip("> \t") if lead else rest)
    return page.spliced(part.start, part.start + part.text.count("\n") + 1, rest)


def delete_words(text: str, words: str, span: tuple[int, int]) -> str:
    """With the item, paragraph or entry that would be left empty."""
    page = Outline(text)
    if any(has_entry(field, words) for field in list_fields(page)):
        return delete(page, words, "word")
    for part in page.all("item", "paragraph"):
        if part.name == text[slice(*span)]:
            _refuse_loss(part, words, "word")
            return _without_part(page, part)
    return _without_span(text, *span)


def _means_all(page: Outline, part: Part, extent: Extent) -> bool:
    if extent == "word" or part in list_fields(page):
        return False
    if part.kind == "item":
        return extent not in ("sentence", "line")
    return part.kind != "paragraph" or extent == "paragraph"


def _refuse_loss(part: Part, words: str, extent: Extent) -> None:
    """A part that is removed whole may hold more than was named."""
    if part.kind == "item":
        has_list = part.end > part.start + part.text.count("\n") + 1
        if (has_list or "\n" in part.text) and extent not in ("item", "task", "row"):
            raise BadInput(
                f"More is under the item with “{words}”. To remove all of it, call delete_text "
                "with the part item."
            )
    elif part.kind == "row" and extent == "sentence" and len(sentences_of(part.text)) > 1:
        raise BadInput(
            f"“{words}” is in a table. To shorten a cell, call set_table_cell. To remove the row, "
            "call delete_text with the part row."
        )


def _widened(text: str, span: tuple[int, int], extent: str) -> tuple[int, int]:
    start, end = span
    if extent == "line":
        return text.rfind("\n", 0, start) + 1, (text + "\n").index("\n", end)
    if extent == "sentence":
        stops = _sentence_starts(text)
        start = max((stop for stop in stops if stop <= start), default=0)
        end = len(text[: min(stop for stop in stops if stop >= end)].rstrip().removesuffix("\n>"))
    return start, end


def _sentence_starts(text: str) -> set[int]:
    """And the text's end. None lies within code or a link."""
    ends = (*SENTENCE_END.finditer(text), *_LINE_OF_ITS_OWN.finditer(text))
    starts = {found.end() for found in (*ends, _CALLOUT_KIND.match(text)) if found}
    whole = (marked for marked in marked_in(text) if not marked.is_emphasis)
    return starts.difference(*(range(marked.start + 1, marked.end) for marked in whole))


def _without_span(text: str, start: int, end: int) -> str:
    start, end = with_marks(text, start, end)
    closing, opening = marks_to_keep(text, start, end)
    before, after = text[:start], text[end:]
    if closing:
        before = before.rstrip() + closing
    if opening:
        after = " " + opening + after.lstrip() if after[:1].isspace() else opening + after
    return _joined(before, after)


def _joined(before: str, after: str) -> str:
    """One of the two gaps between them goes; a line break outlasts a space."""
    if (not before or before[-1] in " \n[(") and after.startswith(" "):
        return before + after[1:]
    if (not before or before[-1] == "\n") and after.startswith("\n"):
        return before + after[1:]
    if before.endswith("\n> ") and after[:1] in ("", "\n"):
        return before.removesuffix("\n> ") + after
    if before.endswith((" ", "\n")) and (not after or after[0] in "\n.,;:!?"):
        return before[:-1] + after
    return before + after


def _without_part(page: Outline, part: Part) -> str:
    start, end = part.start, part.end
    if page.is_blank(start - 1) and (page.is_blank(end) or end == len(page.lines)):
        start -= 1
    elif start == 0 and page.is_blank(end):
        end += 1
    return page.spliced(start, end)
