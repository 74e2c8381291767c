"""A runtime's process. Whatever waits for it learns why it ended."""

import asyncio
import json
import os
import re
import signal
from collections.abc import Awaitable, Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, contextmanager, suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from mnote import limits
from mnote.access.secrets import redacted
from mnote.errors import MNoteError
from mnote.sandbox.confinement import Reach, started

Result = TypeVar("Result")
_COLOURS = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


class RuntimeFailed(MNoteError):
    status, code = 502, "runtime_failed"


def line_too_long(name: str) -> RuntimeFailed:
    most = f"{limits.RUNTIME_LINE_BYTES // limits.MIB} MiB"
    return RuntimeFailed(f"{name} sent a line of over {most}.")


def last_words(output: bytes) -> str:
    words = _COLOURS.sub("", output.decode(errors="replace")).split()
    return " ".join(words)[-limits.RUNTIME_LAST_WORDS_CHARS :]


def with_whole_characters(said: Any) -> Any:
    """JSON can spell half of a character, which can be neither stored nor shown."""
    return json.loads(json.dumps(said, ensure_ascii=False).encode(errors="replace"))


@dataclass(frozen=True)
class Ending:
    status: int
    errors: bytes  # the end of what it wrote there

    @property
    def signal(self) -> int | None:
        """The launcher passes a signal on as 128 more."""
        if self.status < 0:
            return -self.status
        return self.status - 128 if 128 < self.status < 256 else None

    @property
    def how(self) -> str:
        if self.signal:
            return f"was ended by signal {self.signal}"
        return f"ended with status {self.status}"

    @property
    def quote(self) -> str:
        return f" It said: {last_words(self.errors)}" if self.errors.strip() else ""


class Child:
    def __init__(
        self,
        name: str,
        process: asyncio.subprocess.Process,
        stack: AsyncExitStack,
        secrets: Sequence[str],
    ) -> None:
        assert process.stdin and process.stdout
        self.input, self.output = process.stdin, process.stdout
        self._name, self._process, self._stack, self._secrets = name, process, stack, secrets
        self._ended = asyncio.create_task(self._cause())

    @classmethod
    async def start(
        cls,
        name: str,
        command: Sequence[str],
        environment: Mapping[str, str],
        reach: Reach,
        secrets: Sequence[str] = (),
    ) -> "Child":
        """`secrets` are kept out of what is quoted of its errors."""
        stack = AsyncExitStack()
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.PIPE)
        starting = started(command, environment, reach, limit=limits.RUNTIME_LINE_BYTES, **pipes)
        try:
            return cls(name, await stack.enter_async_context(starting), stack, secrets)
        except OSError as error:
            raise RuntimeFailed(f"{name} could not be started: {error.strerror}.") from error

    @property
    def alive(self) -> bool:
        return self._process.returncode is None and not self._ended.done()

    async def during(self, work: Awaitable[Result], seconds: float | None = None) -> Result:
        """Fails if the process ends first, or takes longer than that."""
        task = asyncio.ensure_future(work)
        try:
            first = asyncio.FIRST_COMPLETED
            await asyncio.wait([task, self._ended], timeout=seconds, return_when=first)
            if task.done() and not task.exception():
                return task.result()
            if task.done() and not isinstance(task.exception(), MNoteError):
                # A broken connection is noticed sooner than the death that explains it.
                await asyncio.wait([self._ended], timeout=limits.RUNTIME_DEATH_SECONDS)
            if self._ended.done():
                how, quote = self._ended.result().how, self._ended.result().quote
                message = f"{self._name} {how}. The next message starts it again.{quote}"
                raise RuntimeFailed(message, code="runtime_crashed")
            if task.done() and isinstance(task.exception(), ConnectionError):
                raise RuntimeFailed(
                    f"The connection to {self._name} broke. Send the message again."
                )
            if task.done():
                return task.result()
            raise silent(self._name, seconds or 0)
        finally:
            task.cancel()

    async def ending(self) -> Ending | None:
        """For one who has lost the connection to it: None if it lives on."""
        await asyncio.wait([self._ended], timeout=limits.RUNTIME_DEATH_SECONDS)
        return self._ended.result() if self._ended.done() else None

    @contextmanager
    def frozen(self) -> Iterator[None]:
        """It and all that it has started stand still. Not for long: its connections go stale."""
        self._signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._signal(signal.SIGCONT)

    async def close(self) -> None:
        await self._stack.aclose()
        self.input.close()
        await asyncio.wait([self._ended], timeout=limits.RUNTIME_DEATH_SECONDS)

    def _signal(self, number: int) -> None:
        if self.alive:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, number)

    async def _cause(self) -> Ending:
        assert self._process.stderr
        said = b""
        with suppress(OSError):
            while data := await self._process.stderr.read(65536):
                said = (said + data)[-65536:]
        status = await self._process.wait()
        return Ending(status, redacted(said.decode(errors="replace"), self._secrets).encode())


def silent(name: str, seconds: float) -> RuntimeFailed:
    message = f"{name} did not answer within {seconds:.0f} seconds. Send the message again."
    return RuntimeFailed(message, code="runtime_silent")
