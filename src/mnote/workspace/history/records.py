"""The journal's steps without their bytes, which is all that most of history needs."""

import stat
import time
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sqlalchemy import ColumnElement, select

from mnote import limits
from mnote.store.tables import changes, steps
from mnote.workspace.disk import Node
from mnote.workspace.journal import Author, Journal

_CHANGES_AT_ONCE = 400

Moment = tuple[int, int]  # a change, and a step's position in it


class State(NamedTuple):
    """A node, named by its version."""

    version: str
    mode: int

    @property
    def is_folder(self) -> bool:
        return stat.S_ISDIR(self.mode)

    def is_like(self, other: "State | None") -> bool:
        return other is not None and (self.version, stat.S_IFMT(self.mode)) == (
            other.version,
            stat.S_IFMT(other.mode),
        )


class Act(NamedTuple):
    """A change, less its steps."""

    id: int
    at: float
    author: Author


class Record(NamedTuple):
    act: Act
    position: int
    path: str
    before: State | None = None
    after: State | None = None
    moved_from: str | None = None
    moved_files: Mapping[str, str] = {}

    @property
    def moment(self) -> Moment:
        return self.act.id, self.position

    @property
    def is_folder(self) -> bool:
        if self.moved_from:
            return "" not in self.moved_files
        return any(state and state.is_folder for state in (self.before, self.after))

    @property
    def is_edit(self) -> bool:
        return bool(self.before and self.after)


def state_of(node: Node | None) -> State | None:
    return State(node.version, node.mode) if node else None


def node_of(journal: Journal, state: State) -> Node | None:
    """None if history does not hold its content."""
    data = b"" if state.is_folder else journal.blobs.get(state.version)
    return None if data is None else Node(state.mode, data)


def horizon() -> float:
    return time.time() - limits.HISTORY_DAYS * limits.DAY


def _is_in_history(journal: Journal) -> ColumnElement[bool]:
    """Beyond the horizon the journal has gaps: it keeps only what the undo of runs needs."""
    other = changes.alias().c
    recent = other.workspace_id == journal.workspace_id, other.created_at + 0 >= horizon()
    # By id, since a clock can be set back. `+ 0` makes SQLite take the index with that order.
    first = select(other.id).where(*recent, other.progress.is_(None)).order_by(other.id).limit(1)
    return changes.c.progress.is_(None) & (changes.c.id >= first.scalar_subquery())


def is_done_in(journal: Journal) -> ColumnElement[bool]:
    return (changes.c.workspace_id == journal.workspace_id) & _is_in_history(journal)


def records(journal: Journal, *conditions: ColumnElement[bool]) -> list[Record]:
    """Oldest first."""
    change, step = changes.c, steps.c
    query = (
        select(change.id, change.created_at, change.user_id, change.author, change.reason)
        .add_columns(change.run_id, step.position, step.path, step.moved_from, step.moved_files)
        .add_columns(step.before_version, step.before_mode, step.after_version, step.after_mode)
        .join_from(steps, changes)
        .where(*conditions)
    )
    acts: dict[int, Act] = {}
    found = []
    with journal.store.read() as db:
        rows = db.execute(query).all()
    for change_id, at, user, kind, reason, run, position, path, source, moved, *sides in rows:
        if change_id not in acts:
            acts[change_id] = Act(change_id, at, Author(user, kind, reason, run))
        before = State(sides[0], sides[1]) if sides[0] else None
        after = State(sides[2], sides[3]) if sides[2] else None
        found.append(Record(acts[change_id], position, path, before, after, source, moved or {}))
    return sorted(found, key=lambda record: (record.act.id, record.position))


def records_where(journal: Journal, *conditions: ColumnElement[bool]) -> list[Record]:
    """For conditions on steps: the database starts from an index of theirs."""
    mine = steps.c.workspace_id == journal.workspace_id
    return records(journal, mine, _is_in_history(journal), *conditions)


def records_between(journal: Journal, first: int, last: int | None = None) -> list[Record]:
    within = changes.c.id >= first if last is None else changes.c.id.between(first, last)
    return records(journal, is_done_in(journal), within)


def newest_first(journal: Journal, first: int, last: int) -> Iterator[Record]:
    """Reads only as far as it is asked."""
    ids = select(changes.c.id).where(is_done_in(journal)).order_by(changes.c.id.desc())
    while last >= first:
        with journal.store.read() as db:
            query = ids.where(changes.c.id.between(first, last)).limit(_CHANGES_AT_ONCE)
            chunk = db.scalars(query).all()
        if not chunk:
            return
        yield from reversed(records_between(journal, chunk[-1], chunk[0]))
        last = chunk[-1] - 1
