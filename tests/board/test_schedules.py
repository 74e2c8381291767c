import json
import threading
import time
from contextlib import closing
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from zoneinfo import ZoneInfo

import pytest

from mnote.config import Config
from mnote.store.database import Store
from mnote.store.tables import schedules
from support.board import BoardRun
from support.chat import Gate, ok, until
from support.model import refuse, say

EVERY_SECOND = "* * * * * *"
YEARLY = "0 9 29 2 *"


def schedule(board, cron, **fields):
    return board.post("/schedules", name="Digest", cron=cron, envelope=board.envelope(), **fields)


def history(board, of):
    return board.get("/runs", schedule=of["id"])


def stored(board, of):
    return next(each for each in board.get("/schedules") if each["id"] == of["id"])


@pytest.fixture
def hook():
    """A webhook's other end: `hook.heard` and `hook.address`."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.heard.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(server.status)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.heard, server.status = [], 204
        server.address = f"http://127.0.0.1:{server.server_port}/a-secret-path"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


def test_times_follow_the_time_zone_and_a_wrong_schedule_is_named(board):
    zone = ZoneInfo("Australia/Lord_Howe")
    times = board.get("/schedules/times", cron="30 9 1 1,7 *", time_zone=zone.key)
    local = [datetime.fromtimestamp(at, zone) for at in times]
    assert {f"{at:%H:%M}" for at in local} == {"09:30"}
    assert len({at.utcoffset() for at in local}) == 2
    for wrong, code in (
        ({"cron": "every Monday"}, "bad_cron"),
        ({"cron": "0 9 30 2 *"}, "bad_cron"),
        ({"time_zone": "../Mars"}, "bad_time_zone"),
    ):
        body = {"name": "Digest", "cron": YEARLY, "envelope": board.envelope()} | wrong
        assert board.call("POST", "/schedules", body).json()["error"]["code"] == code
    assert board.get("/schedules") == []


def test_a_schedule_fires_waits_for_its_last_run_and_can_be_paused_and_run_by_hand(board):
    board.model.script(say("The digest.").after(gate := Gate()))
    digest = schedule(board, EVERY_SECOND)
    gate.reached()
    until(lambda: stored(board, digest)["problem"] == "Its last run had not ended.")
    paused = ok(board.call("PATCH", f"/schedules/{digest['id']}", {"paused": True}))
    gate.open()
    [first] = history(board, digest)
    assert paused["next_at"] is None
    assert BoardRun(board, first["id"]).wait()["summary"] == "The digest."

    by_hand = BoardRun(board, board.post(f"/schedules/{digest['id']}/run")["id"]).wait()
    assert [run["id"] for run in history(board, digest)] == [by_hand.id, first["id"]]
    resumed = {"paused": False, "cron": YEARLY}
    assert ok(board.call("PATCH", f"/schedules/{digest['id']}", resumed))["next_at"] > time.time()


def test_times_missed_while_off_run_once_or_not_at_all_as_the_schedule_says(own_board):
    board, server = own_board, own_board.desk.server
    catching, skipping = schedule(board, YEARLY), schedule(board, YEARLY, catch_up=False)
    server.stop()
    config = Config(data=server.data, database_url=server.env.get("MNOTE_DATABASE_URL"))
    with closing(Store(config)) as store, store.write() as db:
        db.execute(schedules.update().values(next_at=time.time() - 9 * 365 * 86400))
    server.start()
    until(lambda: board.model.requests)  # nothing has asked for the board
    until(lambda: stored(board, skipping)["problem"] == "MNote was off.")
    [caught_up] = history(board, catching)
    assert BoardRun(board, caught_up["id"]).wait()["status"] == "complete"
    assert history(board, skipping) == []
    assert [stored(board, each)["next_at"] for each in (catching, skipping)] == [
        catching["next_at"]
    ] * 2


@pytest.mark.parametrize("store", ["sqlite"])
def test_a_missing_certificate_file_is_named_and_stops_no_schedule(own_board):
    board, server = own_board, own_board.desk.server
    digest = schedule(board, YEARLY)
    server.stop()
    with closing(Store(Config(data=server.data))) as store, store.write() as db:
        db.execute(schedules.update().values(next_at=time.time() - 86400))
    server.env["SSL_CERT_FILE"] = str(server.home / "gone.pem")
    server.start()
    [run] = until(lambda: history(board, digest))
    assert "SSL_CERT_FILE" in BoardRun(board, run["id"]).wait()["error"]["message"]


def test_taking_a_workspace_off_the_list_cancels_its_runs_and_pauses_its_schedules(board):
    desk, digest = board.desk, schedule(board, YEARLY)
    gated = board.start(workflow=board.define({"name": "Sign off", "kind": "gate"}))
    gated.blocked()
    working = board.start(say("So far", board.model.until_hung_up))
    until(lambda: board.model.requests)
    ok(desk.http.delete(desk.w))
    ok(desk.http.post("/api/workspaces", json={"root": str(desk.folder)}))
    assert gated["status"] == working["status"] == "cancelled"
    assert stored(board, digest)["next_at"] is None


def test_the_inbox_and_the_webhook_tell_of_finished_failed_and_waiting_runs(board, hook):
    assert board.call("PATCH", "/settings", {"webhook": "file:///etc"}).status_code == 400
    assert ok(board.call("PATCH", "/settings", {"webhook": hook.address})) == {
        "git": False,
        "webhook_host": "127.0.0.1",
    }
    done, failed = board.run(say("A private summary.")), board.run(refuse(400))
    waiting = board.start(workflow=board.define({"name": "Sign off", "kind": "gate"}))
    until(lambda: len(hook.heard) == 3)
    assert {news["run_id"]: news["event"] for news in hook.heard} == {
        done.id: "board.run.complete",
        failed.id: "board.run.failed",
        waiting.id: "board.run.blocked",
    }
    assert "private" not in str(hook.heard) and done["link"] in str(hook.heard)
    assert len(board.get("/runs", inbox=True)) == board.get("/overview")["inbox"] == 3
    board.post("/inbox/read")
    assert [run["id"] for run in board.get("/runs", inbox=True)] == [waiting.id]

    hook.status = 500
    told = board.call("POST", "/settings/webhook/test").json()["error"]
    assert told["code"] == "webhook_failed" and "secret" not in told["message"]
    assert board.run(say("Done."))["status"] == "complete"
