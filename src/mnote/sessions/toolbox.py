"""The host tools in the hands of one run: its scope, its approvals, and its calls in the log."""

import asyncio
import json
import logging
from collections.abc import Callable, Collection, Sequence
from contextlib import nullcontext, suppress
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from mnote.access import audit
from mnote.access.scope import Bounds, Mode, Scope
from mnote.access.users import User
from mnote.errors import (
    Forbidden,
    MNoteError,
    StorageFailed,
    TooLarge,
)
from mnote.extensions.kit import Kit
from mnote.gateway.messages import Notice, ToolCall, ToolResult, ToolSpec
from mnote.runtimes.protocol import OwnWork
from mnote.sessions.log import Log
from mnote.sessions.records import Prompt, SessionRecord, update_run, update_session
from mnote.sessions.waiting import Waiting
from mnote.store.database import new_id
from mnote.tools.context import Action, Proposal
from mnote.tools.edit_file import EDIT_FILE
from mnote.tools.lookup import Lookup
from mnote.tools.page.asked import Asked
from mnote.tools.page.redirect import redirecting
from mnote.tools.page.tools import PAGE_TOOLS, joined
from mnote.tools.registry import call_tool, parse_arguments
from mnote.tools.seen import Seen
from mnote.tools.selected import Selected
from mnote.tools.tool import HostTool, shortened
from mnote.workspace.journal import Author
from mnote.workspace.workspace import Workspace
from mnote.workspace.writer import Outcome

_CROWDED = "Not run: the results above fill much of the window. Use them, then call this again."
_NAME_CHARS = 64
logger = logging.getLogger(__name__)


def agent_scope(user: User, workspace: Workspace, mode: Mode, page: str | None) -> Scope:
    """Blocks. A page that is out of the agent's reach is no current page."""
    user.catch_up()
    own, private = user.scope_in(workspace.id), workspace.privacy.current()
    scope = own.for_agent(mode, None, private)
    if page:
        with suppress(MNoteError):
            return own.for_agent(mode, workspace.root.locate(scope, page).real, private)
    return scope


@dataclass
class _Call:
    id: str = ""
    wrote: bool = False
    must_ask: bool = False  # an admin has said so of this tool
    refused: list[str] = field(default_factory=list)  # what the model is told of each
    facts: dict[str, str] = field(default_factory=dict)


class Toolbox:
    def __init__(
        self,
        run_id: str,
        user: User,
        workspace: Workspace,
        session: SessionRecord,
        log: Log,
        seen: Seen,
        kit: Kit,
        lookup: Lookup,
        bounds: Bounds | None = None,
    ) -> None:
        self.lookup, self._bounds = lookup, bounds
        self.workspace, self.seen, self.kit, self.mode = workspace, seen, kit, session.mode
        self.author = Author(user.id, "agent", run_id=run_id)
        self.asked = Asked()
        self.selected: Selected | None = None
        self.page_tools: Sequence[HostTool] = ()  # those on offer for the current page
        self.waiting = Waiting(run_id, log)
        self._run_id, self.user, self._session, self._log = run_id, user, session, log
        self._prompt = Prompt("")
        self._always_allowed = set(session.always_allowed)
        self._approved: set[str] = set()
        self._rest_allowed = False
        self._call = _Call()

    @property
    def specs(self) -> list[ToolSpec]:
        tools = joined(self.kit.tools, self.page_tools)
        return [tool.spec for tool in tools if not (tool.writes and self.mode == "read")]

    @property
    def page(self) -> str | None:
        return self._prompt.page

    def turn_to(self, prompt: Prompt) -> None:
        # A message that joins an inline edit does not take its approval away.
        prompt = replace(prompt, inline=prompt.inline or self._prompt.inline)
        self._prompt, self.asked, mode = prompt, Asked(prompt.text), self._session.mode
        self.mode = "ask" if prompt.inline and mode != "read" else mode

    def scope(self) -> Scope:
        mode = "write" if self._rest_allowed and not self._prompt.inline else self.mode
        mode = "ask" if self._call.must_ask and mode != "read" else mode
        scope = agent_scope(self.user, self.workspace, mode, self._prompt.page)
        scope = scope.within(self._bounds) if self._bounds else scope
        asks_anyway = self._prompt.inline or self._call.must_ask
        return scope if asks_anyway else scope.approving(self._always_allowed)

    async def approve(self, proposal: Proposal) -> Collection[str]:
        first, pieces = proposal.changes[0] if proposal.changes else None, proposal.parts.pieces
        answer = await self._permission(
            proposal.paths,
            path=first.path if first else proposal.paths[0],
            paths=list(proposal.paths),
            kind=first.kind if first else "modified",
            diff="".join(change.diff for change in proposal.changes),
            hunks=[asdict(piece) for piece in pieces],
        )
        refused = [piece for piece in pieces if piece.id in answer.get("rejected", ())]
        if refused and len(refused) == len(pieces):
            raise _rejected(answer)
        if refused and answer.get("reason"):
            self._call.refused.append(f"They said: {answer['reason']}")
        self._call.refused += [piece.as_diff for piece in refused]
        self._rest_allowed = bool(answer.get("rest_of_run"))
        if answer["reply"] == "once":
            self._approved.update(change.path for change in proposal.changes)
            self._log.execute(update_run(self._run_id, approved=sorted(self._approved)))
        return [piece.id for piece in refused]

    async def confirm(self, action: Action) -> None:
        covers = f"/{action.kind}/{action.covers}"  # kept with the paths, of which none starts so
        if self._call.must_ask or action.each_time or covers not in self._always_allowed:
            shown = {"name": action.name, "detail": action.detail, "confined": action.confined}
            await self._permission([covers], kind=action.kind, path="", paths=[], diff="", **shown)

    async def ask(self, question: str, options: Sequence[str]) -> str:
        asked = {"call_id": self._call.id, "question": question, "options": list(options)}
        return str((await self.waiting.ask("question", **asked))["answer"])

    def output(self, text: str) -> None:
        self._tell("tool.output", call_id=self._call.id, text=text)

    def warn(self, text: str) -> None:
        self._tell("notice", **asdict(Notice("warning", text)))

    def annotate(self, **facts: str) -> None:
        self._call.facts |= facts

    def changed(self, outcome: Outcome) -> None:
        self._call.wrote |= bool(outcome.steps)
        for event in outcome.events:
            if event.kind == "file":
                self._tell("file.changed", path=event.path, version=event.version)

    async def call(
        self,
        call: ToolCall,
        keep: Callable[[ToolResult, str], object],
        work: OwnWork | None = None,
        *,
        crowded: bool = False,
        key: str | None = None,
    ) -> ToolResult:
        """`keep` gets a result and the id for its entry whatever happens, Stop included.

        A call with a `key` writes once at most, and stays unanswered if it is cut off."""
        self.author = replace(self.author, request_key=key)
        self._call, arguments = _Call(call.id), parse_arguments(call.arguments)
        about = {"call_id": call.id, "name": call.name, "entry_id": new_id()}
        self._tell(
            "tool.started", **about, arguments=call.arguments if arguments is None else arguments
        )
        text, ok = None, False
        try:
            if crowded:
                raise TooLarge(_CROWDED)
            text, ok = await (work(self) if work else self._host_tool(call.name, arguments)), True
            if refused := "\n".join(self._call.refused):
                text += (
                    f"\nThe user refused these parts, which were left out:\n{shortened(refused)}"
                )
        except MNoteError as error:
            text = error.message
            if isinstance(error, StorageFailed):
                self._tell("notice", **asdict(Notice.of(error)))
        except Exception:
            logger.exception("The tool %s failed.", call.name)
            text = f"{call.name} failed because of a fault in MNote. Try another way."
        finally:
            is_cut_off = text is None
            if text is None:
                ok = self._call.wrote
                text = f"The run was stopped. {'The change was made' if ok else 'No file changed'}."
            if not (is_cut_off and key):
                keep(ToolResult(call.id, text, ok), about["entry_id"])
            self._tell("tool.finished", **about, **self._call.facts, ok=ok, result=text)
            path = self._call.facts.get("path") or (arguments or {}).get("path")
            self._audit(f"tool.{'ran' if ok else 'failed'}", path, call.name, by_agent=True)
        return ToolResult(call.id, text, ok)

    async def _host_tool(self, name: str, arguments: dict[str, Any] | None) -> str:
        await asyncio.to_thread(self.user.catch_up)
        # The page tools are forms of edit_file, and are allowed or refused with it.
        forms = [tool for tool in PAGE_TOOLS if tool.name == name and EDIT_FILE in self.kit.tools]
        policy, tools = (
            self.user.policy_for(EDIT_FILE.name if forms else name),
            forms or self.kit.tools,
        )
        tool = next((tool for tool in tools if tool.name == name), None)
        if policy == "deny":
            raise Forbidden(f"An admin has switched {name} off for this user.")
        self._call.must_ask = policy == "ask"
        # A tool that writes asks by itself, with its diff.
        if self._call.must_ask and tool and not tool.writes and arguments is not None:
            shown = json.dumps(arguments, ensure_ascii=False, indent=2)
            await self.confirm(Action("tool", name, shown, name))
        with redirecting(name, arguments) if self.page_tools else nullcontext():
            return await call_tool(tools, self, name, arguments)

    async def _permission(self, covered: Sequence[str], **details: Any) -> dict[str, Any]:
        answer = await self.waiting.ask("permission", call_id=self._call.id, **details)
        what = "run_shell" if details["kind"] == "command" else details["kind"]
        self._audit(f"approval.{answer['reply']}", ", ".join(details["paths"]), what)
        if answer["reply"] == "reject":
            raise _rejected(answer)
        if answer["reply"] == "always":
            self._always_allowed = self._always_allowed.union(covered)
            allowed = sorted(self._always_allowed)
            self._log.execute(update_session(self._session.id, always_allowed=allowed))
        return answer

    def _audit(self, action: str, path: object, name: str, *, by_agent: bool = False) -> None:
        told = (self.user.id, action, path if isinstance(path, str) else "", name[:_NAME_CHARS])
        entry = audit.entry(*told, workspace_id=self.workspace.id, by_agent=by_agent)
        self._log.execute(audit.INSERT, entry)

    def _tell(self, name: str, /, **data: Any) -> None:
        self._log.add(name, run_id=self._run_id, **data)


def _rejected(answer: dict[str, Any]) -> Forbidden:
    advice = f"They said: {answer['reason']}" if answer.get("reason") else "Do not retry it."
    return Forbidden(f"The user rejected this, so it was not done. {advice}")
