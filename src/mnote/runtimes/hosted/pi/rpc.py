"""One process of Pi: commands, matched with their replies by id, and what it says in between."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from mnote.gateway.messages import Notice
from mnote.runtimes.child import Child, RuntimeFailed, line_too_long, silent, with_whole_characters
from mnote.runtimes.hosted.engine import Host
from mnote.runtimes.hosted.pi import dialogs
from mnote.store.database import new_id

Json = dict[str, Any]


class Rpc:
    def __init__(self, name: str, child: Child) -> None:
        self.child, self._name = child, name

    async def command(
        self,
        request: Json,
        seconds: float,
        host: Host | None = None,
        until: Callable[[Json], bool] = lambda _: True,
    ) -> None:
        """It has `seconds` to reply. `until` is shown the reply and each later event."""
        await self.child.during(self._command(request | {"id": new_id()}, seconds, host, until))

    async def _command(
        self, request: Json, seconds: float, host: Host | None, until: Callable[[Json], bool]
    ) -> None:
        clock, replied = asyncio.get_running_loop().time, False
        try:
            async with asyncio.timeout(seconds) as patience:
                await self._send(request)
                while True:
                    event = await self._next()
                    if event.get("type") == "extension_ui_request":
                        patience.reschedule(None)  # a person may take their time
                        if response := await dialogs.respond(event, host):
                            await self._send(response)
                        patience.reschedule(None if replied else clock() + seconds)
                    elif event.get("type") == "extension_error" and host:
                        text = f"An extension of {self._name} failed: {event.get('error')}"
                        host.tell(Notice("warning", text))
                    elif self._is_reply(event, request):
                        replied = True
                        patience.reschedule(None)
                    if replied and until(event):
                        return
        except TimeoutError:
            raise silent(self._name, seconds) from None

    def _is_reply(self, event: Json, request: Json) -> bool:
        match event:
            case {"type": "error", "message": reason}:
                raise RuntimeFailed(f"{self._name} failed: {reason}")
            case {"type": "response", "id": reply_id} if reply_id == request["id"]:
                if not event.get("success"):
                    refused = f"{self._name} refused the command {request['type']}"
                    raise RuntimeFailed(f"{refused}: {event.get('error')}")
                return True
        return False

    async def _send(self, message: Json) -> None:
        self.child.input.write(json.dumps(message).encode() + b"\n")
        await self.child.input.drain()

    async def _next(self) -> Json:
        while True:
            try:
                line = await self.child.output.readuntil(b"\n")
            except asyncio.LimitOverrunError:
                raise line_too_long(self._name) from None
            with suppress(ValueError, RecursionError):  # whatever else it may print
                if isinstance(event := json.loads(line), dict):
                    return dict(with_whole_characters(event)) if b"\\ud" in line else event
