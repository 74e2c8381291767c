"""Replacing words, and adding text after any part of a page."""

import re

from mnote.errors import BadInput
from mnote.tools.matching import only_words, replace_once, respelled
from mnote.tools.page.deleting import delete_words
from mnote.tools.page.lists import with_item_after
from mnote.tools.page.outline import (
    FIELD,
    LABELLED,
    TABLE_RULE,
    Outline,
    cells_of,
    the_one,
)
from mnote.tools.page.tables import with_row_after

_NUMBER = re.compile(r"\W?\d[\d.,]*\W?\Z")


def replace(text: str, old: str, new: str) -> str:
    if old == new:
        way_on = "set_table_cell" if TABLE_RULE.search(text) else "replace_text again"
        raise BadInput(f"The two values are the same. Call {way_on} with a changed one.")
    if old.strip() and not old[0].isspace() and not old[-1].isspace():
        span = only_words(text, old)
        if span and not new:
            return delete_words(text, old, span)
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
        lead = "" if text.startswith(">") else before.lead
        lines = ["", *_new(page, text).split("\n"), *gap]
        quoted = (lead + line if line else lead.rstrip() for line in lines)
        return page.spliced(before.end, before.end, *quoted)
    if not FIELD.match(text):
        raise BadInput("A line of the front matter reads “name: value”.")
    return page.spliced(before.end, before.end, _new(page, text))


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
