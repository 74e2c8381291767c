"""MNote's own agent: ask the model, run the tools that it calls, and ask again."""

from collections.abc import Sequence
from contextlib import aclosing

from mnote import limits
from mnote.errors import MNoteError
from mnote.gateway.client import Gateway
from mnote.gateway.messages import Message, Reply, ToolCall, ToolResult
from mnote.runtimes.protocol import DEFAULT_RUNTIME, Runtime, RuntimeStatus, Turn

# What comes with the host's model and tools.
HOST_CAPABILITIES = ("steer", "model", "thinking", "images", "compact", "branch")


def call_limit_reached() -> MNoteError:
    return MNoteError(
        f"The run stopped at its limit of {limits.MODEL_CALLS_PER_RUN} model calls. "
        "Send a message to let it go on.",
        code="call_limit",
        values={"limit": limits.MODEL_CALLS_PER_RUN},
    )


def refuse_circles(messages: Sequence[Message]) -> None:
    """A weak model can send one failing call until the run's limit, which takes it minutes."""
    last = messages[-2 * limits.REPEATED_FAILURES :]
    calls = [(c.name, c.arguments) for m in last[::2] if isinstance(m, Reply) for c in m.calls]
    failures = [m.text for m in last[1::2] if isinstance(m, ToolResult) and not m.ok]
    is_repeated = len(set(calls)) == len(set(failures)) == 1
    if is_repeated and len(calls) == len(failures) == limits.REPEATED_FAILURES:
        raise MNoteError(
            f"The model made the same failing call {len(calls)} times, so the run was stopped. "
            "Say it another way, or choose a stronger model.",
            code="repeated_failure",
            values={"count": len(calls)},
        )


class Builtin(Runtime):
    id = DEFAULT_RUNTIME

    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway

    def status(self) -> RuntimeStatus:
        # It runs no program and has no tool but the host's.
        return RuntimeStatus(self.id, "MNote", True, None, True, [*HOST_CAPABILITIES])

    async def run(self, turn: Turn) -> None:
        for _ in range(limits.MODEL_CALLS_PER_RUN):
            try:
                calls = await self._ask(turn)
            except MNoteError as failure:
                if failure.code == "context_overflow" and await turn.make_room():
                    continue
                raise
            for call in calls:
                await turn.call(call)
            if not calls and not turn.steered:
                return
        raise call_limit_reached()

    async def _ask(self, turn: Turn) -> tuple[ToolCall, ...]:
        calls: tuple[ToolCall, ...] = ()
        request = await turn.request()
        refuse_circles(request.messages)
        async with aclosing(self._gateway.stream(turn.place.user_id, request)) as events:
            async for event in events:
                turn.hear(event)
                if isinstance(event, Reply):
                    calls = event.calls
        return calls
