"""A list's items and a task's box."""

import re

from mnote.errors import BadInput
from mnote.tools.page.fields import list_fields, with_entry_added
from mnote.tools.page.outline import ITEM, Outline, Part, fitting, listed, named, the_one


def add_item(page: Outline, item: str, list_name: str) -> str:
    last = _end_of_list(page, list_name)
    if last.kind == "field":
        return with_entry_added(page, last, item)
    if any(_content(item).casefold() == each.name.casefold() for each in page.beside(last)):
        raise BadInput(f"The list already has “{_content(item)}”.")
    return with_item_after(page, last, item)


def with_item_after(page: Outline, before: Part, item: str) -> str:
    """With its neighbour's indent, marker and spacing, and a box if that has one."""
    form, given, siblings = _form(before), ITEM.match(item), page.beside(before)
    marker = form["marker"]
    repeats = len(siblings) > 1 and all(_form(each)["marker"] == marker for each in siblings)
    if marker[0].isdigit() and not repeats:
        marker = f"{int(marker[:-1]) + 1}{marker[-1]}"
    start = form["lead"] + marker + (form["gap"] or " ")
    has_own_box = re.match(r"\[[ xX]\] ", _content(item))
    box = (given and given["box"]) or ("[ ] " if form["box"] and not has_own_box else "")
    first, *more = _content(item).split("\n")
    if not first:
        raise BadInput("The item is empty.")
    indent = form["lead"].ljust(len(start))
    lines = [start + box + first, *((form["lead"] if ITEM.match(m) else indent) + m for m in more)]
    is_loose = len(siblings) > 1 and page.is_blank(siblings[1].start - 1)
    gap = [form["lead"].rstrip()] if is_loose else []
    return page.spliced(before.end, before.end, *gap, *lines)


def mark_task(page: Outline, task: str, *, done: bool) -> str:
    tasks = [item for item in page.all("item") if (form := ITEM.match(item.text)) and form["box"]]
    others = [each for each in tasks if _is_done(each) != done]
    meant = named(tasks, task)
    found = the_one([each for each in meant if _is_done(each) != done] or tasks, task, "task")
    if _is_done(found) == done:
        state = "done" if done else "open"
        raise BadInput(f"“{found.name}” is already {state}.{listed(others)}")
    line, at = page.lines[found.start], _form(found).start("box") + 1
    return page.spliced(
        found.start, found.start + 1, f"{line[:at]}{'x' if done else ' '}{line[at + 1 :]}"
    )


def _end_of_list(page: Outline, list_name: str) -> Part:
    """Its last item, or the field that holds it."""
    ends = list({item.group: item for item in page.all("item") if not item.nested}.values())
    lists = [*((_title(page, end), end) for end in ends), *((f, f) for f in list_fields(page))]
    name = list_name.strip("#: ")
    if not (meant := fitting([title for title, _ in lists if title], name)):
        _refuse_missing_list(page, name)
    found = [end for title, end in lists if title in meant] or ends or [end for _, end in lists]
    if len(found) == 1:
        return found[0]
    names = dict.fromkeys(f"“{title.name}”" for title, _ in lists if title)
    if meant or not names:
        raise BadInput("It is not clear which list. Call insert_after.")
    raise BadInput(f"Which list? Call add_list_item again with the list_name {' or '.join(names)}.")


def _refuse_missing_list(page: Outline, name: str) -> None:
    """Any other name is only the model's own for the one list that there is."""
    if name.casefold() in ("tag", "tags") and page.body_start:
        raise BadInput("There are no tags yet. Call set_property with the name “tags” and [value].")
    headings = page.all("heading")
    for heading in named(headings, name):
        peers = (h.start for h in headings if h.start > heading.start and h.level <= heading.level)
        section = range(heading.end, min(peers, default=len(page.lines)))
        if not any(item.start in section for item in page.all("item")):
            raise BadInput(
                f"“{heading.name}” has no list yet. Call insert_after, with “- ” before the item."
            )


def _title(page: Outline, item: Part) -> Part | None:
    """The heading over its list, or a line such as “To buy:” just before it."""
    above = [part for part in page.all("heading", "paragraph") if part.start < item.group]
    if above and above[-1].text.rstrip("*_ ").endswith((":", "：")):
        return above[-1]
    return next((part for part in reversed(above) if part.kind == "heading"), None)


def _form(item: Part) -> re.Match[str]:
    if form := ITEM.match(item.text):
        return form
    raise BadInput("That item has an unusual form. Use edit_file.")


def _is_done(task: Part) -> bool:
    return _form(task)["box"][1] != " "


def _content(item: str) -> str:
    given = ITEM.match(item)
    return item[given.end() if given else 0 :].strip()
