"""Weak models take “move the launch” or “delete that line” for work on the file."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from mnote.errors import BadInput, Conflict, NotFound

# It names no file, since the model would then write that name into the page.
_MOVES_NOWHERE = (
    "Wrong tool. Call replace_text, with the old date as old_value and the new date as new_value."
)
_USE_PAGE_TOOLS = (
    "To change words in the current page, call replace_text; to remove some, delete_text."
)


@contextmanager
def redirecting(tool: str, arguments: dict[str, Any] | None) -> Iterator[None]:
    """A move or a deletion that fails points to the page tools."""
    given = arguments or {}
    if tool == "move_file" and given.get("to") and given["to"] == given.get("path"):
        raise BadInput(_MOVES_NOWHERE)
    try:
        yield
    except (NotFound, Conflict) as failure:
        if tool in ("move_file", "delete_file"):
            raise BadInput(f"{failure.message} {_USE_PAGE_TOOLS}") from None
        raise
