"""Who made a change, in words."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import select

from mnote import limits
from mnote.store.database import Store
from mnote.store.tables import runs, sessions, users
from mnote.workspace.journal import Author

_tasks = runs.alias()
_ASKED = (
    select(
        runs.c.id,
        runs.c.session_id,
        runs.c.prompt,
        sessions.c.board_run,
        _tasks.c.prompt.label("task"),
    )
    .join_from(runs, sessions, sessions.c.id == runs.c.session_id)
    .outerjoin(_tasks, _tasks.c.id == sessions.c.board_run)
)


@dataclass(frozen=True)
class Credit:
    kind: Literal["person", "agent", "outside"]
    reason: Literal["edit", "undo", "redo", "restore"]
    name: str | None  # of another person; None for the caller and for other programs
    # The run that made it, or that it undid. A conversation is shown to its own user only.
    run_id: str | None
    session_id: str | None
    prompt: str | None
    board_run_id: str | None = None
    task: str | None = None  # the board run's; `prompt` is then what its stage was sent


def credits_for(store: Store, viewer_id: str, authors: Iterable[Author]) -> dict[Author, Credit]:
    distinct = set(authors)
    others = {author.user_id for author in distinct} - {viewer_id}
    own_runs = runs.c.id.in_({a.run_id for a in distinct if a.run_id}), runs.c.user_id == viewer_id
    with store.read() as db:
        names = db.execute(select(users.c.id, users.c.name).where(users.c.id.in_(others))).all()
        run_by_id = {run.id: run for run in db.execute(_ASKED.where(*own_runs))}
    name_by_id = {user.id: user.name for user in names}

    def credit(author: Author) -> Credit:
        name = None if author.kind == "outside" else name_by_id.get(author.user_id)
        if run := run_by_id.get(author.run_id):
            prompt, task = (
                asked["text"][: limits.HISTORY_PROMPT_CHARS] if asked else None
                for asked in (run.prompt, run.task)
            )
            where = run.id, run.session_id
            return Credit(author.kind, author.reason, name, *where, prompt, run.board_run, task)
        return Credit(author.kind, author.reason, name, None, None, None)

    return {author: credit(author) for author in distinct}
