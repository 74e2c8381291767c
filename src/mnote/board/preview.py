"""What each stage of a plan would be sent and allowed, by the code that runs it. Blocking."""

from dataclasses import dataclass
from typing import NoReturn

from mnote.access.scope import Grant, Mode
from mnote.access.users import User
from mnote.board.briefing import HandOver, stage_text
from mnote.board.definitions import Stage
from mnote.board.job import Means
from mnote.board.plans import Plan, has_own_tools
from mnote.board.seats import Seat
from mnote.board.teams import team_tools
from mnote.sessions.context import Briefer, system_prompt
from mnote.tools.page.tools import joined
from mnote.tools.seen import Seen


@dataclass(frozen=True)
class StagePreview:
    name: str
    worker: str
    runtime: str
    model: str | None
    mode: Mode
    folders: list[Grant]
    bases: bool
    tools: list[str] | None  # null: the runtime uses its own, on a copy of those folders
    system: str
    message: str
    withheld: list[str]


def preview(means: Means, user: User, plan: Plan) -> list[StagePreview]:
    """Later stages are also sent the earlier ones' answers and diff, which are not known yet."""
    return [_of_stage(means, user, plan, s, s.worker) for s in plan.stages if s.worker]


def _of_stage(means: Means, user: User, plan: Plan, stage: Stage, worker: str) -> StagePreview:
    workspace = means.workspaces.get(plan.envelope.workspace_id)
    place = (plan, user, workspace, plan.envelope.target, worker)
    seat = Seat.of(means.runtimes, *place, read_only=stage.read_only)
    allowance, own_tools = seat.allowance, has_own_tools(means.runtimes, user, seat.worker)
    kit = means.extensions.kit(user, workspace, [plan.envelope.target])
    kit = allowance.equip(kit, seat.worker, team_tools(seat, _never_called))
    prompt = seat.prompt(stage_text(plan, stage, HandOver()))
    briefing = Briefer(workspace, seat.scope(), Seen({}), kit).brief(prompt, [])
    tools = joined(kit.tools, briefing.page_tools)
    offered = [tool.name for tool in tools if allowance.bounds.writable or not tool.writes]
    return StagePreview(
        name=stage.name,
        worker=seat.worker.name,
        runtime=seat.worker.runtime,
        model=None if own_tools else seat.worker.model or means.model_name(user.id),
        mode=allowance.mode,
        folders=list(allowance.bounds.grants),
        bases=allowance.bounds.bases and not own_tools,
        tools=None if own_tools else offered,
        system=kit.instructions if own_tools else system_prompt(kit),
        message=briefing.text,
        withheld=[warning.text for warning in briefing.warnings],
    )


async def _never_called(*_: object) -> NoReturn:
    raise AssertionError
