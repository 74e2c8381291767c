"""Gives small edits to MNote, Pi and opencode, with one real model, and compares the bytes."""

import asyncio
import os
import shutil
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import yaml

from benchmarks.contenders import installed, opencode_settings, pi_settings
from benchmarks.verdict import Verdict
from mnote.sandbox.confinement import Reach, started

SETS = ("tuning", "held-out")


@dataclass(frozen=True)
class Task:
    path: str
    kind: str
    ask: str
    page: str
    was: str
    becomes: str

    def saved(self, text: str) -> bytes:
        return (text.replace("\n", "\r\n") if self.kind == "CRLF" else text).encode()

    def judge(self, folder: Path) -> str:
        """A stray or missing file is wrong too."""
        assert self.page.count(self.was) == 1
        files = (file for file in folder.rglob("*") if file.is_file())
        found = {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}
        if found == {self.path: self.saved(self.page.replace(self.was, self.becomes))}:
            return "right"
        return "untouched" if found == {self.path: self.saved(self.page)} else "wrong"


@dataclass(frozen=True)
class Bench:
    url: str
    model: str
    folder: Path  # the same for every task, since the peers' instructions name it
    home: Path


Start = tuple[list[str], dict[str, str], Reach]


def _mnote(bench: Bench, task: Task) -> Start:
    command = [sys.executable, "-m", "mnote.cli", "ask", task.ask, "--page", task.path]
    variables = {
        "MNOTE_DATA": str(bench.home / "data"),
        "MNOTE_MODEL": bench.model,
        "OPENAI_BASE_URL": bench.url,
    }
    return [*command, "--folder", "."], variables, Reach([bench.folder, Path("/")], [], ports=None)


def _pi(bench: Bench, task: Task) -> Start:
    options, variables = pi_settings(bench.url, bench.model, bench.home)
    asking = ["--no-session", "--print", f"@{task.path}", f"In {task.path}: {task.ask}"]
    return [*installed("pi").command, *options, *asking], variables, _confined(bench, "pi")


def _opencode(bench: Bench, task: Task) -> Start:
    asking = ["run", f"In {task.path}: {task.ask}", "--title", "Edit", "--file", task.path]
    command = [*installed("opencode").command, *asking]
    return command, opencode_settings(bench.url, bench.model), _confined(bench, "opencode")


def _confined(bench: Bench, name: str) -> Reach:
    """The peers keep their shell, and a weak model is at it."""
    readable = [*installed(name).readable, Path("/proc")]
    return Reach([bench.folder, bench.home], [], readable, [urlsplit(bench.url).port or 80], True)


AGENTS: dict[str, Callable[[Bench, Task], Start]] = {
    "mnote": _mnote,
    "pi": _pi,
    "opencode": _opencode,
}
_WARM_UP = Task("hello.md", "prose", "Change nothing, and say OK.", "Hello.\n", "Hello", "Hello")


def run(
    home: Path,
    url: str,
    model: str,
    agent: list[str] | None,
    tasks: list[str] | None,
    seconds: float,
    warm_up: float,
    every: int,
) -> Iterator[Verdict]:
    for name in agent or AGENTS:
        bench = Bench(url, model, home / "notes", home / name)
        bench.home.mkdir()
        asyncio.run(_attempt(bench, name, _WARM_UP, warm_up))
        for part in tasks or SETS:
            counts, late = Counter[str](), 0
            for task in _load(part)[::every]:
                taken, said = asyncio.run(_attempt(bench, name, task, seconds))
                counts[outcome := task.judge(bench.folder)] += 1
                late += taken >= seconds
                told = f"{task.ask}\n{said}" if part == "tuning" and outcome != "right" else ""
                print(f"{name}: {outcome} in {taken:.0f} s. {told}", file=sys.stderr)
            found = ", ".join(f"{counts[each]} {each}" for each in ("right", "untouched", "wrong"))
            yield Verdict(f"{name}, {part}", f"{found}; {late} stopped after {seconds:.0f} s")


def _load(name: str) -> list[Task]:
    file = Path(__file__).with_name("edit_tasks") / f"{name}.yaml"
    return [Task(**fields) for fields in yaml.safe_load(file.read_bytes())]


async def _attempt(bench: Bench, name: str, task: Task, seconds: float) -> tuple[float, str]:
    shutil.rmtree(bench.folder, ignore_errors=True)
    (page := bench.folder / task.path).parent.mkdir(parents=True)
    page.write_bytes(task.saved(task.page))
    command, variables, reach = AGENTS[name](bench, task)
    variables |= {"HOME": str(bench.home), "TMPDIR": str(bench.home), "PATH": os.defpath}
    began = time.monotonic()
    async with started(command, variables, reach) as process:
        output = asyncio.create_task(process.communicate())
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.shield(output), seconds)
    taken = time.monotonic() - began
    return taken, (await output)[0].decode(errors="replace")
