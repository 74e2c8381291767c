"""One running agent, and the sessions that it has open."""

import asyncio
import os
import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any

from acp import PROTOCOL_VERSION, RequestError
from acp.connection import Connection

from mnote import limits
from mnote.access.secrets import redacted
from mnote.runtimes.acp.agents import Agent
from mnote.runtimes.child import (
    Child,
    RuntimeFailed,
    last_words,
    line_too_long,
    with_whole_characters,
)
from mnote.runtimes.programs import Program
from mnote.runtimes.protocol import Choice, Option
from mnote.sandbox.confinement import Reach
from mnote.sandbox.scratch import ScratchCopy

Json = dict[str, Any]
TEMPORARY = "agent-tmp"  # beside the copy, which empties its own at each refresh
_LOOPBACK = "localhost,127.0.0.1,::1"
_LOGIN_NEEDED = -32000
_MODE = "/mode"  # stands for an older agent's modes among the options
_CERTIFICATES = ("SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS")
_INHERITED = ("HOME", "USER", "LOGNAME", "SHELL", "LANG", "TZ", *_CERTIFICATES)


@dataclass(frozen=True)
class Asking:
    """A permission request. Its answer is the id of an option, or None if the run has ended."""

    call: Json
    options: list[Json]
    answer: asyncio.Future[str | None]


@dataclass
class Session:
    id: str
    offered: Json  # its `configOptions` and `modes`
    # While a run follows it: updates, permission requests, and last None.
    events: asyncio.Queue[Json | Asking | None] | None = field(default=None)

    @property
    def options(self) -> list[Option]:
        options = []
        for each in listed(self.offered.get("configOptions")):
            match each:
                case {
                    "type": "select",
                    "id": str(key),
                    "name": str(name),
                    "currentValue": str(now),
                }:
                    options.append(Option(key, name, now, _choices(each.get("options"), "value")))
        match self.offered.get("modes"):
            case {"currentModeId": str(now), "availableModes": modes} if not options:
                return [Option(_MODE, "Mode", now, _choices(modes, "id"))]
        return options


def listed(value: Any) -> list[Json]:
    """The objects in what should be a list of them."""
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _choices(groups: Any, key: str) -> list[Choice]:
    ungrouped = (
        choice for each in listed(groups) for choice in listed(each.get("options", [each]))
    )
    pairs = ((choice.get(key), choice.get("name")) for choice in ungrouped)
    return [
        Choice(value, name)
        for value, name in pairs
        if isinstance(value, str) and isinstance(name, str)
    ]


class _Lines(asyncio.StreamReader):
    """The library reads on past a stream's limit, without end. This ends the connection there."""

    def __init__(self, output: asyncio.StreamReader) -> None:
        super().__init__()
        self._output, self.overran = output, False

    async def readuntil(self, separator: Any = b"\n") -> bytes:
        try:
            return await self._output.readuntil(separator)
        except asyncio.LimitOverrunError:
            self.overran = True
            return b""


class AgentProcess:
    def __init__(self, name: str, child: Child, folder: Path, hidden: list[str]) -> None:
        self.name, self.child, self._hidden = name, child, hidden
        self._where = {"cwd": str(folder), "mcpServers": []}
        self._lines = _Lines(child.output)
        self._connection = Connection(self._hear, child.input, self._lines)
        self.sessions: dict[str, Session] = {}
        self.abilities: Json = {}
        self.is_cut_off = False

    @classmethod
    async def start(
        cls,
        agent: Agent,
        program: Program,
        variables: Mapping[str, str],
        copy: ScratchCopy,
        hidden: list[Path],
    ) -> "AgentProcess":
        environment, reach = await asyncio.to_thread(_surroundings, agent, program, copy, hidden)
        untold = [value for value in variables.values() if len(value) > 7]
        child = await Child.start(
            agent.name, program.command, environment | {**variables}, reach, untold
        )
        process = cls(agent.name, child, copy.files, untold)
        greeting = {
            "protocolVersion": PROTOCOL_VERSION,
            "clientCapabilities": {},
            "clientInfo": {"name": "MNote", "version": version("mnote")},
        }
        try:
            greeted = await process.ask("initialize", greeting)
            if (spoken := greeted.get("protocolVersion", 1)) != PROTOCOL_VERSION:
                raise RuntimeFailed(
                    f"{agent.name} speaks version {spoken} of the Agent Client Protocol, and MNote "
                    f"version {PROTOCOL_VERSION}. Update the older of the two."
                )
            process.abilities = greeted.get("agentCapabilities") or {}
        except BaseException:
            await process.close()
            raise
        return process

    async def new_session(self) -> Session:
        offered = await self.ask("session/new", self._where)
        if not isinstance(offered.get("sessionId"), str):
            raise RuntimeFailed(f"{self.name} did not open a session as the protocol has it.")
        return self._keep(Session(offered["sessionId"], offered))

    async def session(self, session_id: str) -> Session | None:
        """None if the agent cannot take it up again."""
        if session_id in self.sessions:
            return self.sessions[session_id]
        can_resume = "resume" in (self.abilities.get("sessionCapabilities") or {})
        if can_resume or self.abilities.get("loadSession"):
            method = "session/resume" if can_resume else "session/load"
            with suppress(RuntimeFailed):
                offered = await self.ask(method, self._where | {"sessionId": session_id})
                return self._keep(Session(session_id, offered))
        return None

    async def apply(self, session: Session, chosen: Mapping[str, str]) -> list[str]:
        """Returns the chosen values that the agent no longer offers."""
        gone, about = [], {"sessionId": session.id}
        for option_id, value in chosen.items():
            option = next((each for each in session.options if each.id == option_id), None)
            if option is None or option.value == value:
                continue
            if value not in (choice.value for choice in option.choices):
                gone.append(value)
            elif option_id == _MODE:
                await self.ask("session/set_mode", about | {"modeId": value})
                session.offered["modes"]["currentModeId"] = value
            else:
                change = about | {"configId": option_id, "value": value}
                session.offered |= await self.ask("session/set_config_option", change)
        return gone

    async def ask(
        self, method: str, params: Json, seconds: float | None = limits.RUNTIME_START_SECONDS
    ) -> Json:
        return await self.child.during(self._request(method, params), seconds)

    async def cancel(self, session: Session) -> None:
        with suppress(OSError):
            await self._connection.send_notification("session/cancel", {"sessionId": session.id})

    async def close(self) -> None:
        await self.child.close()
        with suppress(OSError):
            await self._connection.close()

    def _keep(self, session: Session) -> Session:
        self.sessions[session.id] = session
        return session

    async def _request(self, method: str, params: Json) -> Json:
        try:
            result = await self._connection.send_request(method, params)
            return with_whole_characters(result) if isinstance(result, dict) else {}
        except ConnectionError:
            self.is_cut_off = True
            if self._lines.overran:
                raise line_too_long(self.name) from None
            raise
        except RequestError as error:
            # The message may be a bare "Internal error", with the cause in the data.
            details = error.data.get("details") if isinstance(error.data, dict) else None
            said = f"{error}: {details}" if details else str(error)
            said = last_words(redacted(said, self._hidden).encode(errors="replace"))
            if error.code == _LOGIN_NEEDED:
                advice = "Log in to it in a terminal, then send the message again."
                message = f"{self.name} is not logged in. {advice} It said: {said}"
                raise RuntimeFailed(message, code="runtime_login") from None
            raise RuntimeFailed(f"{self.name} failed: {said}") from None

    async def _hear(self, method: str, params: Any, is_notification: bool) -> Json | None:
        match method, params := with_whole_characters(params):
            case "session/update", {"sessionId": str(key), "update": dict(update)}:
                if session := self.sessions.get(key):
                    _follow_options(session, update)
                    if session.events:
                        session.events.put_nowait(update)
            case "session/request_permission", {"sessionId": str(key), "toolCall": dict(call)}:
                chosen = None
                if (session := self.sessions.get(key)) and session.events:
                    answer = asyncio.get_running_loop().create_future()
                    session.events.put_nowait(Asking(call, listed(params.get("options")), answer))
                    chosen = await answer
                outcome = {"outcome": "selected", "optionId": chosen}
                return {"outcome": outcome if chosen else {"outcome": "cancelled"}}
            case _ if not is_notification:
                raise RequestError.method_not_found(method)
        return None


def _follow_options(session: Session, update: Json) -> None:
    match update:
        case {"sessionUpdate": "config_option_update", "configOptions": options}:
            session.offered["configOptions"] = options
        case {"sessionUpdate": "current_mode_update", "currentModeId": mode}:
            if isinstance(modes := session.offered.get("modes"), dict):
                modes["currentModeId"] = mode


def _surroundings(
    agent: Agent, program: Program, copy: ScratchCopy, hidden: list[Path]
) -> tuple[dict[str, str], Reach]:
    def is_inherited(name: str) -> bool:
        return name in _INHERITED or name.upper().endswith("_PROXY")

    environment = {name: value for name, value in os.environ.items() if is_inherited(name)} | {
        "PATH": os.environ.get("PATH", os.defpath),
        "TMPDIR": str(copy.files.with_name(TEMPORARY)),
        # opencode opens a port even in this mode.
        "OPENCODE_SERVER_PASSWORD": secrets.token_urlsafe(32),
    }
    if agent.home:
        environment["HOME"] = agent.home
    for name in ("NO_PROXY", "no_proxy"):  # a proxy cannot reach this computer's own ports
        named = os.environ.get(name) or os.environ.get(name.swapcase(), "")
        environment[name] = named if named == "*" else f"{named},{_LOOPBACK}".lstrip(",")
    writable = [Path(path).expanduser() for path in agent.writable]
    readable = [Path(path).expanduser() for path in agent.readable]
    own = [copy.files, Path(environment["TMPDIR"])]
    for folder in (*own, *writable, *readable):
        if not folder.exists() and not folder.suffix:  # it could not make its own
            folder.mkdir(mode=0o700, parents=True)
    certificates = [Path(environment[name]) for name in _CERTIFICATES if environment.get(name)]
    readable += [*program.readable, *certificates]
    return environment, Reach([*own, *writable], hidden, readable, ports=None, skips_chmod=True)
