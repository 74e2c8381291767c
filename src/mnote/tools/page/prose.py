"""Replacing words, adding text after any part of a page, and taking a part away."""

import re
from typing import Literal

from mnote.errors import BadInput
from mnote.tools.matching import only_words, replace_once, respelled, words_pattern
from mnote.tools.page.fields import has_entry, list_fields, without_entry
from mnote.tools.page.lists import with_item_after
from mnote.tools.page.outline import (
    FIELD,
    ITEM,
    LABELLED,
    SENTENCE_END,
    Outline,
    Part,
    cells_of,
    listed,
    sentences_of,
    the_one,
)
from mnote.tools.page.tables import with_row_after

Extent = Literal["word", "sentence", "item", "task", "row", "line", "paragraph"]
_QUOTED = re.compile(r"(?: {0,3}> ?)*")
_NUMBER = re.compile(r"\W?\d[\d.,]*\W?\Z")


def replace(text: str, old: str, new: str) -> str:
    if old == new:
        raise BadInput("The two values are the same. Call replace_text again with a changed one.")
    if old.strip() and not old[0].isspace() and not old[-1].isspace():
        span = only_words(text, old)
        if span and not new:
            page = Outline(text)
            if any(has_entry(field, old) for field in list_fields(page)):
                return delete(page, old, "word")
            whole = [
                part for part in page.all("item", "paragraph") if part.name == text[slice(*span)]
            ]
            if whole:
                _refuse_loss(whole[0], old, "word")
            return _without_part(page, whole[0]) if whole else _without_span(text, *span)
        if span:
            _refuse_label(text, span, new)
            return text[: span[0]] + respelled(text[slice(*span)], old, new) + text[span[1] :]
    return replace_once(text, old, new, whole="page")


def _refuse_label(text: str, span: tuple[int, int], new: str) -> None:
    """Asked to change Ann's age, a weak model puts the new age in the place of “Ann”."""
    start, end = span
    old, line = text[start:end], text[text.rfind("\n", 0, start) + 1 :].partition("\n")[0]
    if "|" in line and cells_of(line)[0] == old and _NUMBER.match(new) and not _NUMBER.match(old):
        raise BadInput(f"“{old}” is the row's name. Call set_table_cell with the row “{old}”.")
    label = LABELLED.fullmatch(line)
    if label and label["label"] == old and label["value"] == new:
        raise BadInput(
            f"{old} is already {new}. To remove it, call delete_text with the keyword “{old}”."
        )
    if label and label["label"] == old:
        raise BadInput(
            f"“{old}” is a label; to rename it, include its colon. To change its value, call "
            f"replace_text with the old_value “{label['value']}” and the new_value “{new}”."
        )


def add_paragraph(page: Outline, text: str) -> str:
    end = _end_of(page)
    return page.spliced(end, end, *[""] * bool(end), _new(page, text))


def add_line(page: Outline, text: str) -> str:
    end = _end_of(page)
    return page.spliced(end, end, _new(page, text))


def insert_after(page: Outline, text: str, after: str) -> str:
    before = the_one(page.parts, after, "line")
    if before.kind == "item":
        return with_item_after(page, before, _new(page, text))
    if before.kind in ("row", "header"):
        return with_row_after(page, before, cells_of(_new(page, text)))
    if before.kind != "field":
        is_last = before.end == len(page.lines)
        gap = [] if is_last or page.is_blank(before.end) else [""]
        lead = "" if text.startswith(">") else before.text[: _start_of_words(before)]
        lines = ["", *_new(page, text).split("\n"), *gap]
        quoted = (lead + line if line else lead.rstrip() for line in lines)
        return page.spliced(before.end, before.end, *quoted)
    if not FIELD.match(text):
        raise BadInput("A line of the front matter reads “name: value”.")
    return page.spliced(before.end, before.end, _new(page, text))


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
    lead = part.text[: _start_of_words(part)]
    text = part.text.removeprefix(lead)
    if not (found := list(words_pattern(words.strip()).finditer(text))):
        raise BadInput(
            f"“{words}” is not there. Call delete_text with a keyword copied from: {part.text}"
        )
    is_entry = part in list_fields(page) and (extent != "word" or has_entry(part, words))
    if is_entry and len(found) == 1:
        return without_entry(page, part, found[0].span())
    spans = {_widened(text, match.span(), extent) for match in found}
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


def _start_of_words(part: Part) -> int:
    """After an item's marker or a quote's mark."""
    marks = (ITEM if part.kind == "item" else _QUOTED).match(part.text)
    return marks.end() if marks else 0


def _end_of(page: Outline) -> int:
    end = len(page.lines)
    while page.is_blank(end - 1):
        end -= 1
    return end


def _new(page: Outline, text: str) -> str:
    """Weak models write the page out again, with their addition."""
    if not (text := text.strip("\n")).strip():
        raise BadInput("The text is empty.")
    first = text.partition("\n")[0]
    if first in page.lines and any(map(str.isalnum, first)) and not first.startswith("```"):
        raise BadInput(f"The page already has “{first}”. Give only new text.")
    return text


def _widened(text: str, span: tuple[int, int], extent: str) -> tuple[int, int]:
    start, end = span
    if extent == "line":
        return text.rfind("\n", 0, start) + 1, (text + "\n").index("\n", end)
    if extent == "sentence":
        stops = [stop.end() for stop in SENTENCE_END.finditer(text)]
        start = max((stop for stop in stops if stop <= start), default=0)
        end = len(text[: min(stop for stop in stops if stop >= end)].rstrip())
    return start, end


def _without_span(text: str, start: int, end: int) -> str:
    """One of the two gaps around it goes too; a line break outlasts a space."""
    before, after = text[:start], text[end:]
    if (not before or before[-1] in " \n[(") and after.startswith(" "):
        return before + after[1:]
    if (not before or before[-1] == "\n") and after.startswith("\n"):
        return before + after[1:]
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
