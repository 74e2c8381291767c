"""Serves a runtime for one message: its model calls through the gateway, its tool calls through
the host. So the host hears each word first, and runs only the calls that the model made."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import aclosing
from dataclasses import replace
from functools import partial
from typing import Any, NoReturn, TypeVar

from mnote import limits
from mnote.errors import Conflict, MNoteError
from mnote.gateway.client import Gateway
from mnote.gateway.messages import (
    ChatRequest,
    Message,
    Notice,
    Reply,
    ToolCall,
    ToolResult,
    UserMessage,
)
from mnote.runtimes.builtin import call_limit_reached, refuse_circles
from mnote.runtimes.child import silent
from mnote.runtimes.hosted.engine import Engine
from mnote.runtimes.protocol import Turn, already_done
from mnote.tools.registry import parse_arguments
from mnote.tools.tool import shortened

Result = TypeVar("Result")
_ELSEWHERE = (
    "Your working directory is empty, and is not the workspace. "
    "Only the tools on offer exist. Where the above differs from what follows, this holds:"
)


class Relay:
    def __init__(
        self, gateway: Gateway, turn: Turn, opening: ChatRequest, earlier: int, engine: Engine
    ) -> None:
        """The session lacks the first `earlier` messages, so they are put before its own."""
        self._gateway, self._turn, self._opening, self._earlier = gateway, turn, opening, earlier
        tool_prefix, self._calls_in_order = engine.tool_prefix, engine.calls_in_order
        self._own_names = {tool.name: tool_prefix + tool.name for tool in opening.tools}
        self._host_tools = {tool_prefix + tool.name: tool for tool in opening.tools}
        self._jobs = asyncio.Queue[tuple[Callable[[], Awaitable[Any]], asyncio.Future[Any]]]()
        self._offered: set[str] = set()
        self._unasked: list[ToolCall] = []  # of the last reply, not yet asked for by the runtime
        self._results: dict[str, ToolResult] = {}
        self._model_calls = 0
        self._over = False
        # The host's messages, as long as the session has heard all of them.
        self.heard: list[Message] | None = None

    async def complete(self, asked: ChatRequest) -> Reply:
        return await self._in_turn(partial(self._complete, asked))

    async def call(self, name: str, arguments: dict[str, Any]) -> ToolResult:
        return await self._in_turn(partial(self._call, name, arguments))

    async def ask(self, question: str, options: Sequence[str], seconds: float | None) -> str:
        return await self._in_turn(partial(self._turn.ask, question, options, seconds))

    def tell(self, notice: Notice) -> None:
        self._turn.hear(notice)

    async def serve(self, name: str, prompting: Awaitable[None]) -> None:
        """Until the runtime is done. A failure of either side ends both."""
        tasks = [asyncio.ensure_future(self._work(name)), asyncio.ensure_future(prompting)]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._over = True
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            while not self._jobs.empty():
                self._jobs.get_nowait()[1].cancel()
        next(task for task in tasks if task in done).result()

    async def _in_turn(self, job: Callable[[], Awaitable[Result]]) -> Result:
        outcome: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        if not self._over:
            self._jobs.put_nowait((job, outcome))
            await asyncio.wait([outcome])
        if not outcome.done() or outcome.cancelled():
            raise no_run()
        return outcome.result()

    async def _work(self, name: str) -> NoReturn:
        while True:
            try:
                async with asyncio.timeout(limits.RUNTIME_SILENCE_SECONDS):
                    job, outcome = await self._jobs.get()
            except TimeoutError:
                raise silent(name, limits.RUNTIME_SILENCE_SECONDS) from None
            try:
                outcome.set_result(await job())
            finally:
                outcome.cancel()

    async def _complete(self, asked: ChatRequest) -> Reply:
        await self._record_own_calls(asked)
        reply = await self._ask(asked)
        self._unasked, self._results = list(reply.calls), {}
        names = self._own_names
        calls = (replace(call, name=names.get(call.name, call.name)) for call in reply.calls)
        return replace(reply, calls=tuple(calls))

    async def _ask(self, asked: ChatRequest) -> Reply:
        tools = [self._host_tools.get(tool.name, tool) for tool in asked.tools]
        self._offered = {tool.name for tool in tools}
        while self._model_calls < limits.MODEL_CALLS_PER_RUN:
            self._model_calls += 1
            host = await self._turn.request()
            refuse_circles(host.messages)
            in_step = self._is_in_step(host.messages, asked.messages)
            request = replace(
                host,
                system=f"{asked.system}\n\n{_ELSEWHERE}\n{host.system}",
                messages=self._joined(host.messages, asked.messages) if in_step else host.messages,
                tools=tools,
            )
            try:
                reply = await self._stream(request)
            except MNoteError as failure:
                if failure.code == "context_overflow" and await self._turn.make_room():
                    continue
                raise
            self.heard = [*host.messages, reply] if in_step else None
            return reply
        raise call_limit_reached()

    async def _stream(self, request: ChatRequest) -> Reply:
        async with aclosing(self._gateway.stream(self._turn.place.user_id, request)) as events:
            async for event in events:
                self._turn.hear(event)
        assert isinstance(event, Reply)
        return event

    def _is_in_step(self, host: Sequence[Message], own: Sequence[Message]) -> bool:
        """Not after a steer or a compaction, or if the session has lost a message. The model is
        then sent the host's history."""
        opening = self._opening.messages
        is_whole = _said(own) >= _said(host[self._earlier :])
        return is_whole and not _said(host[len(opening) :]) and host[: len(opening)] == opening

    def _joined(self, host: Sequence[Message], own: Sequence[Message]) -> list[Message]:
        """A reply gets back the provider's signatures, and a result what the runtime cut off:
        the host's tools rely on the model having seen what they showed it."""
        originals = {_key(message): message for message in host[self._earlier :]}
        restored = (m if isinstance(m, UserMessage) else originals.get(_key(m), m) for m in own)
        return [*host[: self._earlier], *restored]

    async def _call(self, name: str, arguments: dict[str, Any]) -> ToolResult:
        """MCP does not say which call it means. Those before it run first, to keep their order."""
        named = [call for call in self._unasked if call.name == name]
        same = [call for call in named if parse_arguments(call.arguments) == arguments]
        if not named:
            return ToolResult("", f"The model did not call {name}, so it did not run.", ok=False)
        wanted = (same or named)[0]
        # One that keeps the order has passed over the earlier ones, as an extension may have it do.
        earlier = [] if self._calls_in_order else self._unasked[: self._unasked.index(wanted)]
        for call in (*earlier, wanted):
            if call.name in self._own_names and call.id not in self._results:
                self._results[call.id] = await self._turn.call(call)
        self._unasked.remove(wanted)
        return self._results[wanted.id]

    async def _record_own_calls(self, asked: ChatRequest) -> None:
        """Those that the runtime answered itself, with a tool of its own or with a refusal."""
        told = {m.call_id: m.text for m in asked.messages if isinstance(m, ToolResult)}
        for call in self._unasked:
            if call.id not in self._results:
                is_its_own = call.name in self._offered and call.name not in self._own_names
                text = shortened(told.get(call.id, "The runtime left this call out."))
                await self._turn.call(call, partial(already_done, text, is_its_own))


def no_run() -> Conflict:
    return Conflict("No run of this conversation is active.", code="no_run")


def _said(messages: Sequence[Message]) -> int:
    return sum(isinstance(message, UserMessage) for message in messages)


def _key(message: Message) -> tuple[str, str]:
    if isinstance(message, ToolResult):
        return message.role, message.call_id
    calls = message.calls if isinstance(message, Reply) else ()
    return message.role, calls[0].id if calls else message.text
