from collections.abc import Sequence

from pydantic import BaseModel, Field

from mnote.tools.commit import commit
from mnote.tools.context import ToolContext
from mnote.tools.tool import Tool, WorkspacePath
from mnote.workspace.paths import name_of
from mnote.workspace.steps import Move

_NAMED = 10


class Arguments(BaseModel):
    path: WorkspacePath
    to: WorkspacePath = Field(description="The new path, with the name")


async def run(context: ToolContext, arguments: Arguments) -> str:
    source, target = arguments.path.rstrip("/"), arguments.to
    if not target or (target.endswith("/") and not arguments.path.endswith("/")):
        target += name_of(source)
    outcome = await commit(context, lambda plan: context.workspace.plan_move(plan, source, target))
    for step in outcome.steps:
        if isinstance(step, Move):
            context.seen.follow_move(step.source, step.path)
    told = f"Moved “{source}” to “{target}”."
    if outcome.edited:
        told += f" Links were updated in {_some(outcome.edited)}."
    if outcome.skipped:
        told += f" Links could not be updated in {_some(outcome.skipped)}. Tell the user."
    return told


def _some(paths: Sequence[str]) -> str:
    named = ", ".join(f"“{path}”" for path in paths[:_NAMED])
    return named if len(paths) <= _NAMED else f"{named} and {len(paths) - _NAMED} more"


MOVE_FILE = Tool(
    "move_file", "Give a file another filename or folder.", Arguments, run, writes=True
)
