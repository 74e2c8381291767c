"""Edits that are possible, but do not fit what the user asked. Each gives the model a reason."""

import re

from mnote.knowledge.terms import UNSPACED, terms_in
from mnote.tools.matching import only_words
from mnote.tools.page.asked import Asked, places_of
from mnote.tools.page.outline import LABELLED, Outline, cells_of
from mnote.workspace.hunks import hunks_between

_WORD = re.compile(rf"[{UNSPACED}]|[^\W{UNSPACED}]+")
_TOKEN = re.compile(rf"{_WORD.pattern}|.", re.DOTALL)


def is_elsewhere(asked: Asked, before: str, after: str, tool: str) -> str | None:
    place = asked.place_in(before)
    gone = set(places_of(before)).difference(places_of(after), [""])
    if place and gone and not any(map(asked.shares, gone)):
        return f"That is another line. The user means “{place}”. Call {tool} again, for that line."
    return None


def is_the_request(asked: Asked, page: str, text: str) -> str | None:
    if not _WORD.search(text) or terms_in(text) != terms_in(asked.text):
        return None
    outline = Outline(page)
    if outline.all("row"):
        return "That is the user's request, not new text. Call add_table_row or set_table_cell."
    tool = "add_list_item" if outline.all("item") else "replace_text"
    return f"That is the user's request, not new text. Call {tool} with only the new words."


def changes_more(asked: Asked, old: str, new: str) -> str | None:
    """A weak model copies a sentence out, and loses its end or writes the request in its place."""
    had, has, said = (_WORD.findall(text.casefold()) for text in (old, new, asked.text))
    tokens = _TOKEN.findall(old)
    changes = [
        ("".join(tokens[hunk.start : hunk.end]).strip(), "".join(hunk.items).strip())
        for hunk in hunks_between(tokens, _TOKEN.findall(new))
    ]
    lost = [word for word in had if word not in has and word not in said]
    brought = [word for word in has if word not in had]
    spare = len(changes) == 1  # in one place, two words may well become one
    drops = len(lost) > len(brought) + spare and not set(brought).isdisjoint(said)
    if set(had).isdisjoint(has) or not (drops or has == said):
        return None
    told = "That changes more than was asked. Call replace_text again with"
    fitting = [(was, now) for was, now in changes if _is_swap(was, now, said)]
    if len(fitting) == 1:
        return f"{told} the old_value “{fitting[0][0]}” and the new_value “{fitting[0][1]}”."
    return f"{told} only the one word that changes as old_value."


def drops_label(old: str, new: str) -> str | None:
    if (labelled := LABELLED.fullmatch(old)) and new and not LABELLED.fullmatch(new):
        return (
            f"That would remove the label “{labelled['label']}”. "
            f"Call replace_text again with the old_value “{labelled['value']}” "
            f"and the new_value “{new}”."
        )
    return None


def doubles_a_sign(page: str, old: str, new: str) -> str | None:
    """“500” to “$300”, where the page has “$500”."""
    if not (span := only_words(page, old)) or not new or old[:1] == new[0] or old[-1] == new[-1]:
        return None
    before, after = page[: span[0]][-1:], page[span[1] :][:1]
    signs = {sign for sign, edge in ((before, new[0]), (after, new[-1])) if sign == edge}
    if not (doubled := "".join(sign for sign in signs if not sign.isalnum()).strip()):
        return None
    return (
        f"“{doubled}” would stand twice. Call replace_text again with the old_value “{old}” "
        f"and the new_value “{new.strip(doubled)}”."
    )


def is_a_field(value: str) -> str | None:
    """Asked to add “lang: en” after a field, a weak model makes it that field's value."""
    if given := re.fullmatch(r"([a-z_]+): +(.+)", value):
        return (
            f"That is a field of its own. Call set_property again with the name “{given[1]}” "
            f"and the value “{given[2]}”."
        )
    return None


def renames_row(page: str, old: str) -> str | None:
    """Asked to mark a server as down, a weak model calls the server “down”."""
    outline, name = Outline(page), old.strip("| ")
    for row in outline.all("row"):
        if row.name == name and (columns := cells_of(outline.lines[row.group])[1:]):
            which = " or ".join(f"“{column}”" for column in columns)
            return (
                f"“{name}” is the row's name. To change a value in it, call set_table_cell with "
                f"the row “{name}” and the column {which}."
            )
    return None


def repeats_row(asked: Asked, page: str, name: str) -> str | None:
    if not asked.shares(name) and any(row.name == name for row in Outline(page).all("row")):
        return (
            f"The table has “{name}” already. "
            f"Call add_table_row again with the values in this request: {asked.text}"
        )
    return None


def _is_swap(was: str, now: str, said: list[str]) -> bool:
    old, new = _WORD.findall(was), _WORD.findall(now.casefold())
    return 0 < len(old) <= len(new) and all(word in said for word in new)
