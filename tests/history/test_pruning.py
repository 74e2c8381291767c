import time

import pytest
from sqlalchemy import select

from mnote import limits
from mnote.access.scope import OWNER
from mnote.errors import Conflict
from mnote.store.tables import blobs, sessions
from mnote.workspace.disk import version_of
from mnote.workspace.history.moments import require_kept
from mnote.workspace.history.pruning import Pruner
from mnote.workspace.history.records import records_between

LONG = "".join(f"line {number}\n" for number in range(1000))
TOO_OLD = (limits.HISTORY_DAYS + 1) * limits.DAY


def prune(vault):
    Pruner(vault.store).prune(time.time())


def stored(vault):
    with vault.store.read() as db:
        return set(db.scalars(select(blobs.c.version)))


def versions(*texts):
    return {version_of(text.encode()) for text in texts}


def test_old_changes_go_and_what_the_rest_needs_stays(new_vault):
    vault = new_vault({"a.md": "0", "still.md": "still", "gone.md": "gone"})
    old = vault.write("a.md", "1")
    vault.write("a.md", "2")
    vault.delete("gone.md")
    vault.age(2 * limits.DAY)
    kept = vault.write("a.md", "3")
    vault.write("a.md", "4")
    vault.age(TOO_OLD - 2 * limits.DAY)
    prune(vault)

    assert stored(vault) == versions("2", "3", "4", "still")
    assert (vault.texts("a.md"), vault.trash()) == (["4", "3", "2"], [])
    with pytest.raises(Conflict, match="does not reach back"):
        require_kept(vault.workspace.journal, old)
    vault.rewind(require_kept(vault.workspace.journal, kept))
    assert vault.snapshot() == {"a.md": b"2", "still.md": b"still"}


def test_a_deltas_base_stays_as_long_as_the_delta(new_vault):
    vault = new_vault({"a.md": LONG})
    for text in ("1", "2"):
        vault.write("a.md", LONG + text)
    vault.age(TOO_OLD)
    prune(vault)
    assert stored(vault) == versions(LONG, LONG + "2")
    vault.outside({"a.md": "short"})
    assert vault.texts("a.md") == ["short", LONG + "2"]
    vault.age(TOO_OLD)
    prune(vault)
    assert stored(vault) == versions("short")


def test_a_version_that_was_handed_out_is_a_base_for_thirty_days(new_vault):
    vault = new_vault({"run.py": "a\n\nb\n"})  # only being read puts this one in history
    vault.workspace.read(OWNER, "run.py")
    vault.age(limits.DAY - 600)
    base = vault.workspace.read(OWNER, "run.py").version  # too soon to be noted again
    vault.outside({"run.py": "a\n\nB\n"})
    vault.age(30 * limits.DAY)
    prune(vault)
    assert vault.workspace.journal.blobs.get(base) == b"a\n\nb\n"
    vault.age(limits.DAY)
    prune(vault)
    assert vault.workspace.journal.blobs.get(base) is None


def test_a_run_can_be_undone_for_as_long_as_it_exists(new_vault):
    vault = new_vault({"a.md": "a\n\nb\n", "c.md": "c"})
    journal, agent = vault.workspace.journal, vault.agent("Shout")
    vault.move("c.md", "d.md")
    old = vault.write("a.md", "A\n\nb\n", agent)
    vault.move("a.md", "z.md")
    vault.write("z.md", "A\n\nbb\n")
    vault.write("z.md", "A\n\nbbb\n")
    vault.age(TOO_OLD)
    prune(vault)

    assert versions("A\n\nbb\n").isdisjoint(stored(vault))
    assert vault.timeline().items == []
    with pytest.raises(Conflict, match="does not reach back"):
        require_kept(journal, old)
    vault.workspace.undo(OWNER, vault.me, journal.of_run(agent.run_id))
    assert vault.snapshot() == {"z.md": b"a\n\nbbb\n", "d.md": b"c"}

    with vault.store.write() as db:
        db.execute(sessions.delete())
    vault.age(TOO_OLD)
    prune(vault)
    assert stored(vault) == versions("a\n\nbbb\n", "c")


def test_pruning_runs_by_itself_in_the_background(new_vault, monkeypatch):
    vault = new_vault({"a.md": "0"})
    vault.write("a.md", "1")
    vault.age(TOO_OLD)
    monkeypatch.setattr(limits, "PRUNE_DELAY_SECONDS", 0)
    pruner, deadline = Pruner(vault.store), time.monotonic() + 60
    pruner.start()
    while stored(vault) != versions("1") and time.monotonic() < deadline:
        time.sleep(0.01)
    pruner.stop()
    assert stored(vault) == versions("1")


def test_a_write_made_with_the_clock_set_back_hides_no_history(new_vault):
    vault = new_vault({"a.md": "0"})
    made = [vault.write("a.md", text) for text in "12"]
    vault.date({made[-1]: time.time() - limits.DAY})
    listed = [record.act.id for record in records_between(vault.workspace.journal, 0)]
    assert listed[-2:] == made
