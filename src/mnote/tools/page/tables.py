"""A table's rows and cells."""

from collections.abc import Sequence

from mnote.errors import BadInput
from mnote.tools.matching import words_pattern
from mnote.tools.page.outline import CELL_EDGE, Outline, Part, cells_of, the_one


def add_row(page: Outline, cells: Sequence[str]) -> str:
    headers = page.all("header")
    fitting = [header for header in headers if len(cells_of(header.text)) == len(cells)]
    if len(fitting) > 1:
        raise BadInput("The page has several tables. Call insert_after.")
    if not headers:
        raise BadInput("The page has no table.")
    header = (fitting or headers)[0]
    rows = [row for row in page.all("row") if row.group == header.group]
    return with_row_after(page, [header, *rows][-1], cells)


def with_row_after(page: Outline, before: Part, cells: Sequence[str]) -> str:
    header = page.lines[before.group]
    if len(cells) != len(columns := cells_of(header)):
        raise BadInput(f"A row has one cell for each of {' | '.join(columns)}.")
    row, aligned = header, _is_aligned(page, before)
    for index, cell in enumerate(cells):
        row = _with_cell(row, index, cell, aligned=aligned)
    if any(cells_of(row) == cells_of(page.lines[at]) for at in (before.group, before.start)):
        raise BadInput("The table already has that row.")
    at = max(before.end, before.group + 2)
    return page.spliced(at, at, row)


def set_cell(page: Outline, row: str, column: str, value: str) -> str:
    found = the_one(page.all("row"), row, "row")
    columns, pattern = cells_of(page.lines[found.group]), words_pattern(column.strip())
    meant = [at for at, name in enumerate(columns) if pattern.fullmatch(name)]
    meant = meant or [at for at, name in enumerate(columns) if column and pattern.search(name)]
    if len(meant) != 1:
        raise BadInput(f"The column must be one of {', '.join(columns)}.")
    if meant[0] >= len(cells_of(found.text)):
        raise BadInput("That row is short of cells. Use edit_file.")
    line = _with_cell(found.text, meant[0], value, aligned=_is_aligned(page, found))
    return page.spliced(found.start, found.end, line)


def _is_aligned(page: Outline, part: Part) -> bool:
    rows = [row.text for row in page.all("header", "row") if row.group == part.group]
    edges = {tuple(edge.start() for edge in CELL_EDGE.finditer(row)) for row in rows}
    return len(edges) == 1 and any("  |" in row for row in rows)


def _with_cell(row: str, index: int, value: str, *, aligned: bool) -> str:
    pieces = CELL_EDGE.split(row)
    index += not pieces[0].strip("> \t")
    old = pieces[index]
    left = old[: len(old) - len(old.lstrip())] if old.strip() else old[:1]
    value = CELL_EDGE.sub(r"\\|", value.strip()).replace("\n", "<br>")
    new = left + value + " " * (old.endswith(" ") or value.endswith("\\"))
    pieces[index] = new.ljust(len(old)) if aligned else new
    return "|".join(pieces)
