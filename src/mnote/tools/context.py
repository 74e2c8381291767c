"""What a tool needs from the conversation that calls it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from mnote.access.scope import Mode, Scope
from mnote.access.users import User
from mnote.tools.lookup import Lookup
from mnote.tools.page.asked import Asked
from mnote.tools.seen import Seen
from mnote.tools.selected import Selected
from mnote.workspace.journal import Author
from mnote.workspace.pieces import Divisible
from mnote.workspace.summary import FileChange
from mnote.workspace.workspace import Workspace
from mnote.workspace.writer import Outcome


@dataclass(frozen=True)
class Proposal:
    paths: Sequence[str]  # the real paths that need approval
    changes: Sequence[FileChange]
    parts: Divisible


@dataclass(frozen=True)
class Action:
    """Something to approve that is not a change to a file."""

    kind: Literal["command", "tool", "memory", "agent"]
    name: str
    detail: str
    covers: str  # "always" allows the later actions that have the same
    confined: bool | None = None
    each_time: bool = False  # whatever was always allowed


class ToolContext(Protocol):
    workspace: Workspace
    user: User
    author: Author
    seen: Seen
    lookup: Lookup
    mode: Mode
    asked: Asked
    selected: Selected | None  # what an inline edit is about

    @property
    def page(self) -> str | None:
        """The current page's path."""

    def scope(self) -> Scope:
        """As it is at this moment. Blocks."""

    async def approve(self, proposal: Proposal) -> Collection[str]:
        """Returns the ids of the hunks that the user refused. Raises `Forbidden` if that is all."""

    async def confirm(self, action: Action) -> None:
        """Returns once the user agrees. Raises `Forbidden` if they do not."""

    async def ask(self, question: str, options: Sequence[str]) -> str: ...

    def output(self, text: str) -> None:
        """Shows the user what the running call prints."""

    def warn(self, text: str) -> None:
        """Tells the user of something that the call had to do without."""

    def annotate(self, **facts: str) -> None:
        """Adds to the call's record what the user may look at and the model is not sent."""

    def changed(self, outcome: Outcome) -> None: ...
