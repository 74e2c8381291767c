"""The tools, and which of them a page is offered.

A small model's success hangs on each name, description and the arguments' order. Measure a
change with `scripts/trial.py edits`.
"""

import re
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, ClassVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from mnote import limits
from mnote.errors import BadInput
from mnote.tools.context import ToolContext
from mnote.tools.edit_file import EDIT_FILE, change_text
from mnote.tools.page import deleting, doubts, fields, lists, prose, tables
from mnote.tools.page.asked import Asked
from mnote.tools.page.outline import TABLE_RULE, Outline
from mnote.tools.tool import HostTool, Tool
from mnote.workspace.links.link import is_markdown
from mnote.workspace.text import with_lf

Text = Annotated[str, AfterValidator(with_lf)]
_KEYWORD = "A word from the user's request that identifies it"
_HELD_BACK = "Not made yet; if you are sure, repeat it."
_LIST = r"(?m)^[ \t>]*(?:[-*+]|\d+[.)]) |^[\w -]+: *\["
_TASK = r"(?m)^[ \t>]*(?:[-*+]|\d+[.)]) +"
_TABLE = TABLE_RULE.pattern
_ELSEWHERE = replace(EDIT_FILE, description="Edit a different file. Not for the current page.")


class _Edit(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)
    needs: ClassVar[str] = ""  # a pattern; a tool that a page has no use for only misleads

    @abstractmethod
    def made_to(self, text: str) -> str: ...

    def doubt(self, asked: Asked, text: str) -> str | None:
        return None


class _AddParagraph(_Edit):
    text: Text

    def made_to(self, text: str) -> str:
        return prose.add_paragraph(Outline(text), self.text)

    def doubt(self, asked: Asked, text: str) -> str | None:
        return doubts.is_the_request(asked, text, self.text)


class _AddLine(_AddParagraph):
    needs = r"(?m)^(?![ \t>]*(?:[-*+] |\d+[.)] |\|)).*\S\s*+\Z"  # it ends in no list or table

    def made_to(self, text: str) -> str:
        return prose.add_line(Outline(text), self.text)


class _InsertAfter(_Edit):
    new_text: Text
    after: Text

    def made_to(self, text: str) -> str:
        return prose.insert_after(Outline(text), self.new_text, self.after)


class _Delete(_Edit):
    keyword: Text = Field(description=_KEYWORD)
    part: deleting.Extent

    def made_to(self, text: str) -> str:
        return deleting.delete(Outline(text), self.keyword, self.part)


class _Replace(_Edit):
    old_value: Text = Field(description="The word or value that the page has now")
    new_value: Text = Field(description="What it should be")

    def made_to(self, text: str) -> str:
        return prose.replace(text, self.old_value, self.new_value)

    def doubt(self, asked: Asked, text: str) -> str | None:
        old, new = self.old_value, self.new_value
        if len(old) > limits.BRIEF_REQUEST_CHARS:
            return None
        return (
            doubts.renames_row(text, old)
            or doubts.drops_label(old, new)
            or doubts.doubles_a_sign(text, old, new)
            or doubts.changes_more(asked, old, new)
        )


class _AddItem(_Edit):
    needs = _LIST
    item: Text
    list_name: str | None = None

    def made_to(self, text: str) -> str:
        return lists.add_item(Outline(text), self.item, self.list_name or "")


class _Check(_Edit):
    needs = _TASK + r"\[ \]"
    keyword: Text = Field(description=_KEYWORD)

    def made_to(self, text: str) -> str:
        return lists.mark_task(Outline(text), self.keyword, done=True)


class _Uncheck(_Edit):
    needs = _TASK + r"\[[xX]\]"
    task: Text

    def made_to(self, text: str) -> str:
        return lists.mark_task(Outline(text), self.task, done=False)


class _AddRow(_Edit):
    needs = _TABLE
    values: list[Text] = Field(description="The new row's values, from the user's request")

    def made_to(self, text: str) -> str:
        return tables.add_row(Outline(text), self.values)

    def doubt(self, asked: Asked, text: str) -> str | None:
        return doubts.repeats_row(asked, text, self.values[0])


class _SetCell(_Edit):
    needs = _TABLE
    row: str = Field(description="The row's name")
    column: str
    value: Text

    def made_to(self, text: str) -> str:
        return tables.set_cell(Outline(text), self.row, self.column, self.value)


class _SetField(_Edit):
    needs = r"\A---"
    name: Text
    value: Text

    def made_to(self, text: str) -> str:
        return fields.set_field(Outline(text), self.name, self.value)

    def doubt(self, asked: Asked, text: str) -> str | None:
        return doubts.is_a_field(self.value)


async def _run(tool: str, context: ToolContext, edit: _Edit) -> str:
    if not context.page or not is_markdown(context.page):
        raise BadInput("The current page is not a Markdown page. Use edit_file.")

    def edited(text: str, _real: str) -> str:
        if len(text) > limits.PAGE_TOOL_CHARS:
            raise BadInput("The page is too long for this tool. Use edit_file.")
        after, asked, call = edit.made_to(text), context.asked, repr(edit)
        if asked.is_brief and call not in asked.doubted:
            doubt = doubts.is_elsewhere(asked, text, after, tool) or edit.doubt(asked, text)
            if doubt:
                asked.doubted.add(call)
                raise BadInput(f"{_HELD_BACK} {doubt}")
        return after

    context.annotate(path=context.page)
    return await change_text(context, context.page, edited)


def _tool(name: str, edit: type[_Edit], description: str) -> Tool[_Edit]:
    return Tool(name, description, edit, partial(_run, name), writes=True)


PAGE_TOOLS = (
    _tool("add_paragraph", _AddParagraph, "Add a paragraph at the end of the current page."),
    _tool("add_line", _AddLine, "Append a line, if the user asks for a line."),
    _tool(
        "insert_after",
        _InsertAfter,
        "Insert an item, line or paragraph after another in the current page.",
    ),
    _tool("delete_text", _Delete, "Delete or remove a part of the current page."),
    _tool(
        "replace_text",
        _Replace,
        "Change, update, move, rename or correct a word, date, number or heading "
        "in the current page.",
    ),
    _tool(
        "add_list_item", _AddItem, "Add an item, step, task or tag to a list in the current page."
    ),
    _tool("check_task", _Check, "Mark a task as done."),
    _tool("uncheck_task", _Uncheck, "Uncheck a task."),
    _tool("add_table_row", _AddRow, "Add a new row to the table."),
    _tool("set_table_cell", _SetCell, "Change one value in the table."),
    _tool("set_property", _SetField, "Set a field in the front matter."),
)


def tools_for(path: str, text: str) -> list[HostTool]:
    if not is_markdown(path) or len(text) > limits.PAGE_TOOL_CHARS:
        return []
    return [tool for tool in PAGE_TOOLS if re.search(tool.arguments.needs, text)]


def joined(tools: Sequence[HostTool], page_tools: Sequence[HostTool]) -> list[HostTool]:
    """Beside the page tools, a small model still reaches for edit_file unless it is told not to."""
    return [*(_ELSEWHERE if page_tools and t is EDIT_FILE else t for t in tools), *page_tools]
