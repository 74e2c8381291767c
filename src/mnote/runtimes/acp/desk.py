"""One ACP agent in one workspace: its copy, its process and its sessions."""

import asyncio
import shutil
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import TypeVar

from mnote import limits
from mnote.errors import Conflict, MNoteError
from mnote.extensions.shell import bring_back, naming
from mnote.gateway.assembly import token_count
from mnote.gateway.messages import Message, Notice, Usage, UserMessage
from mnote.runtimes.acp.agents import Agent, AgentBook
from mnote.runtimes.acp.briefing import prompt_blocks
from mnote.runtimes.acp.connection import TEMPORARY, AgentProcess, Json, Session
from mnote.runtimes.acp.follower import Follower
from mnote.runtimes.bindings import Binding, Bindings, fingerprint
from mnote.runtimes.child import RuntimeFailed
from mnote.runtimes.programs import Program
from mnote.runtimes.protocol import Option, Place, Turn
from mnote.sandbox.confinement import can_confine
from mnote.sandbox.scratch import Changes, ScratchCopy
from mnote.tools.context import ToolContext

Result = TypeVar("Result")
# An agent would obey these, and some name programs to run. Dot paths are never copied.
_CONFIGURATION = ("opencode.json", "opencode.jsonc", "reasonix.toml")
_UNFINISHED = {
    "max_tokens": "reached its model's length limit",
    "max_turn_requests": "reached its limit of model calls",
    "refusal": "refused to go on",
}


class Desk:
    def __init__(
        self,
        agent: Agent,
        program: Program,
        book: AgentBook,
        place: Place,
        folder: Path,
        data: Path,
    ) -> None:
        self._agent, self._program, self._book = agent, program, book
        self._user_id = place.user_id
        self._home, self._hidden = folder / "copy", [place.folder, data]
        self._copy = ScratchCopy(place.root, self._home, never=_CONFIGURATION)
        self._bindings = Bindings(folder / "bindings")
        self._process: AgentProcess | None = None
        self._spare: Session | None = None
        self._options: list[Option] = []
        self._in_use = asyncio.Lock()
        self._is_running = False

    async def options(self) -> list[Option]:
        """Starts the agent, with a session for the next new conversation."""
        if not (self._is_running and self._options):
            async with self._in_use, self._running() as process:
                self._spare = self._spare or await process.new_session()
                await self._apply_choices(process, self._spare)
        return self._options

    async def run(self, turn: Turn) -> None:
        if self._is_running:
            text = f"Waiting for {self._agent.name} to finish in another conversation."
            turn.hear(Notice("info", text, "agent_busy", {"name": self._agent.name}))
        async with self._in_use:
            self._is_running = True
            try:
                await self._refresh_the_copy(turn)
                await self._converse(turn)
            finally:
                self._is_running = False

    async def aclose(self) -> None:
        await self._stop()
        await asyncio.to_thread(self._copy.keep)  # deleting a large one would take minutes
        await asyncio.to_thread(shutil.rmtree, self._home / TEMPORARY, ignore_errors=True)

    async def _refresh_the_copy(self, turn: Turn) -> None:
        began = time.monotonic()
        slow = Notice("info", "Making the agent's copy of the workspace.", "copying")
        telling = asyncio.get_running_loop().call_later(
            limits.ACP_SLOW_COPY_SECONDS, turn.hear, slow
        )
        try:
            left_out = await self._on_the_copy(lambda: self._copy.refresh(turn.scope()))
        finally:
            telling.cancel()
        if left_out:
            what = "Too large or not available, and so not in the agent's copy"
            turn.hear(Notice("info", naming(what, left_out).strip("[]")))
        if self._process and time.monotonic() - began > limits.ACP_THAW_SECONDS:
            # opencode fails a prompt that comes before it has noticed its timed-out connections.
            await asyncio.sleep(limits.ACP_THAW_SECONDS)

    async def _converse(self, turn: Turn) -> None:
        *past, message = (await turn.request()).messages
        assert isinstance(message, UserMessage)
        failure, ending = None, {}
        async with self._running() as process:
            session, heard = await self._session_for(process, turn.conversation_id, past)
            if gone := await self._apply_choices(process, session):
                advice = "Choose another beside the message box."
                raise Conflict(f"{self._agent.name} no longer offers {gone[0]}. {advice}")
            if message.images and not process.abilities.get("promptCapabilities", {}).get("image"):
                turn.hear(Notice("warning", f"{self._agent.name} takes no images."))
                message = UserMessage(message.text)
            blocks = prompt_blocks(message, past[heard:], turn.instructions, is_first=not heard)
            session.events = asyncio.Queue()
            follower = Follower(turn, session.events, self._copy.files, can_confine())
            try:
                ending = await self._prompt(turn, process, session, blocks, follower)
            except MNoteError as error:
                failure = error
        if not ending:  # it may still be at work
            await self._stop()
        changes = await self._on_the_copy(lambda: self._copy.changes(turn.scope()))
        work = partial(_bring_back, changes) if changes.edits or changes.ignored else None
        await follower.conclude(_usage_in(ending), "bring_back", work)
        if failure:
            raise failure
        if ending:
            told = [*past, message, *follower.messages]
            binding = Binding("", session.id, count=len(told), heard=fingerprint(told))
            self._bindings.save(turn.conversation_id, binding)
        if why := _UNFINISHED.get(str(ending.get("stopReason"))):
            turn.hear(Notice("warning", f"{self._agent.name} {why}."))

    async def _prompt(
        self,
        turn: Turn,
        process: AgentProcess,
        session: Session,
        blocks: list[Json],
        follower: Follower,
    ) -> Json:
        """The agent's answer, or nothing if it did not heed a Stop."""
        events, prompt = session.events, {"sessionId": session.id, "prompt": blocks}
        assert events
        prompting = asyncio.create_task(process.ask("session/prompt", prompt, seconds=None))
        prompting.add_done_callback(lambda _: events.put_nowait(None))
        following = asyncio.create_task(follower.follow())
        try:
            with turn.winding_down(following.cancel):
                await asyncio.wait([following])
            if following.cancelled():
                session.events = None
                await process.cancel(session)
                follower.refuse_the_rest()
                await asyncio.wait([prompting], timeout=limits.ACP_CANCEL_SECONDS)
                return prompting.result() if prompting.done() and not prompting.exception() else {}
            following.result()
            return prompting.result()
        finally:
            session.events = None
            following.cancel()
            prompting.cancel()
            await asyncio.gather(following, prompting, return_exceptions=True)

    async def _session_for(
        self, process: AgentProcess, conversation_id: str, past: Sequence[Message]
    ) -> tuple[Session, int]:
        """With the number of the host's messages that it has heard."""
        binding = self._bindings.get(conversation_id)
        self._bindings.remove(conversation_id)  # until this run has ended in order
        in_step = binding and binding.heard == fingerprint(past[: binding.count])
        if binding and in_step and (session := await process.session(binding.session)):
            return session, binding.count
        session, self._spare = self._spare or await process.new_session(), None
        return session, 0

    async def _apply_choices(self, process: AgentProcess, session: Session) -> list[str]:
        chosen = await asyncio.to_thread(self._book.choices_for, self._user_id, self._agent)
        gone = await process.apply(session, chosen)
        self._options = session.options
        return gone

    async def _on_the_copy(self, work: Callable[[], Result]) -> Result:
        """The agent is frozen, or it could swap a file for a symlink that MNote then follows."""
        with self._process.child.frozen() if self._process else nullcontext():
            working = asyncio.ensure_future(asyncio.to_thread(work))
            try:
                return await asyncio.shield(working)
            finally:
                self._copy.abandoned.set()
                await asyncio.wait([working])
                self._copy.abandoned.clear()

    @asynccontextmanager
    async def _running(self) -> AsyncIterator[AgentProcess]:
        if not self._process or not self._process.child.alive or self._process.is_cut_off:
            await self._stop()
            variables = await asyncio.to_thread(self._book.variables_of, self._agent)
            self._process = await AgentProcess.start(
                self._agent, self._program, variables, self._copy, self._hidden
            )
        try:
            yield self._process
        except asyncio.CancelledError:
            await self._stop()
            raise
        except (KeyError, TypeError, ConnectionError) as error:
            await self._stop()
            raise RuntimeFailed(f"{self._agent.name} does not speak ACP as expected.") from error

    async def _stop(self) -> None:
        process, self._process, self._spare = self._process, None, None
        if process:
            await process.close()


async def _bring_back(changes: Changes, context: ToolContext) -> str:
    ignored = naming("Not brought back, being no plain file or out of reach", changes.ignored)
    try:
        done = await bring_back(context, changes) or "No file was changed."
    except MNoteError as error:
        raise MNoteError(f"No file was changed. {error.message}\n{ignored}".strip()) from None
    if not changes.edits:
        raise MNoteError(ignored)
    return f"{done}\n{ignored}".strip()


def _usage_in(ending: Json) -> Usage:
    match ending:
        case {"usage": {"inputTokens": int(read), "outputTokens": int(written)}}:
            return Usage(token_count(read), token_count(written))
    return Usage()
