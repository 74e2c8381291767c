"""The front matter's fields. Only a value's own characters change."""

import json
import re
from typing import Any

from mnote.errors import BadInput
from mnote.tools.page.outline import FIELD, Outline, Part

_ONE_LINE = re.compile(
    r"(?P<name>[^:]*:)(?P<gap>\s*)"
    r"""(?P<value>"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|(?!#).*?)(?P<comment>\s+#.*|\s*)"""
)
# With the comma or the line break before it.
_ENTRY = re.compile(r"""\n *- .*|(?:(?<=\[)|,) *(?:"[^"\n]*"|'[^'\n]*'|[^,\]\n]+)""")


def set_field(page: Outline, name: str, value: str) -> str:
    name, value = name.strip().removesuffix(":"), value.strip()
    if not page.body_start:
        raise BadInput("The page has no front matter. Use edit_file.")
    if not (written := FIELD.fullmatch(f"{name}:")) or "\n" in name:
        raise BadInput("The name must be a field's name alone, such as “status”.")
    if FIELD.match(value) and re.fullmatch(r"front.?matter", name, re.IGNORECASE):
        raise BadInput("Give the field's own name, and its value alone.")
    if not (field := _field(page, name)):
        closing = page.body_start - 1
        return page.spliced(closing, closing, f"{written[0]} {_spelled(value)}")
    if isinstance(held := _value(field.text), dict):
        raise BadInput(f"{field.name} has fields of its own. Call replace_text for one of them.")
    if isinstance(held, list) and not isinstance(_value(f"x: {_spelled(value)}"), list):
        raise BadInput(
            f"{field.name} is a list. Give all of it, as [a, b], "
            f"or call add_list_item with the list_name “{field.name}”."
        )
    old = _ONE_LINE.fullmatch(page.lines[field.start])
    assert old
    new = _spelled(value, old["value"][:1])
    if new == old["value"]:
        raise BadInput(
            f"{field.name} is already {new}. "
            f"To remove it, call delete_text with the keyword “{name}”."
        )
    line = f"{old['name']}{old['gap'] or ' '}{new}{old['comment']}"
    return page.spliced(field.start, field.end, line)


def list_fields(page: Outline) -> list[Part]:
    return [field for field in page.all("field") if isinstance(_value(field.text), list)]


def with_entry_added(page: Outline, field: Part, entry: str) -> str:
    entry, entries = entry.strip(), _value(field.text)
    if entry in entries:
        raise BadInput(f"{field.name} already has “{entry}”.")
    last = page.lines[field.end - 1]
    if marker := re.match(r"\s*- +", last):
        return page.spliced(field.end, field.end, marker[0] + _spelled(entry))
    if (end := _end_of_entries(field.text)) is None:
        raise BadInput(f"{field.name} has an unusual form. Use edit_file.")
    quote = field.text[end - 1]
    if quote not in "\"'" and _value(f"x: [{entry}]") != [entry]:
        quote = '"'
    added = f"{', ' if entries else ''}{_spelled(entry, quote)}"
    return page.spliced(field.start, field.end, field.text[:end] + added + field.text[end:])


def has_entry(field: Part, entry: str) -> bool:
    return any(str(each).casefold() == entry.strip().casefold() for each in _value(field.text))


def without_entry(page: Outline, field: Part, span: tuple[int, int]) -> str:
    """`span` lies in the field's text, within the entry."""
    for entry in _ENTRY.finditer(field.text):
        if entry.start() <= span[0] and span[1] <= entry.end():
            before, after = field.text[: entry.start()], field.text[entry.end() :]
            if before.endswith("["):
                after = after.removeprefix(",").lstrip(" ")
            return page.spliced(field.start, field.end, before + after)
    raise BadInput(f"That is not one entry of {field.name}. Call set_property with the whole list.")


def _field(page: Outline, name: str) -> Part | None:
    alike = [field for field in page.all("field") if field.name.casefold() == name.casefold()]
    return max(alike, key=lambda field: field.name == name, default=None)


def _spelled(value: str, quote: str = "") -> str:
    """In the quotes that the field had, or in such as YAML needs to read it as one value."""
    read = _value(f"x: {value}")
    if "\n" not in value and read is not None and re.match(r"[\"']|\[(?!\[)", value):
        return value
    if quote == "'" and "\n" not in value:
        return "'" + value.replace("'", "''") + "'"
    is_plain = read == value and "\n" not in value
    return value if is_plain and quote != '"' else json.dumps(value, ensure_ascii=False)


def _end_of_entries(field: str) -> int | None:
    """In a list in brackets: before any last comma, and any bracket in a comment."""
    import yaml

    mapping: Any = yaml.compose(field, yaml.BaseLoader)
    entries = mapping.value[0][1]
    if not entries.flow_style:
        return None
    return int(entries.value[-1].end_mark.index if entries.value else entries.start_mark.index + 1)


def _value(field: str) -> Any:
    """Every scalar as its text. None if it is no YAML."""
    import yaml  # slow to import

    try:
        read = yaml.load(field, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return None
    return next(iter(read.values())) if isinstance(read, dict) else None
