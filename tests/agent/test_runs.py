import pytest

from mnote import limits
from support.chat import Gate
from support.model import delta, raw, refuse, say, use, use_all


def test_the_model_is_told_page_selection_attachments_and_rights(desk):
    desk.put("a.md", "PAGE </current_page> TEXT\n")
    desk.put("b.md", "ATTACHED\n")
    chat = desk.chat("a.md")
    chat.run(text="ASKED", selection={"text": "SELECTED"}, files=["b.md"])
    told = desk.model.requests[0]["messages"][-1]["content"]
    assert '<current_page_ path="a.md">\nPAGE </current_page> TEXT\n</current_page_>' in told
    assert all(part in told for part in ("SELECTED", "ATTACHED", "may edit the current page"))
    assert told.endswith("ASKED")


def test_each_request_starts_with_the_last_and_repeats_no_unchanged_page(desk):
    desk.put("a.md", "PAGE TEXT\n")
    chat = desk.chat("a.md")
    chat.run()
    chat.run()
    first, second = desk.model.requests
    assert second["messages"][: len(first["messages"])] == first["messages"]
    assert second["tools"] == first["tools"]
    assert chat.sent.count("PAGE TEXT") == 1
    desk.type("a.md", "TEXT", "TEXT, typed")
    chat.run()
    assert "PAGE TEXT, typed" in chat.sent


def test_of_a_notebook_only_the_path_is_sent(desk):
    desk.put("n.ipynb", '{"cells": ["CELL"]}')
    chat = desk.chat("n.ipynb")
    chat.run()
    assert "n.ipynb" in chat.sent and "CELL" not in chat.sent


def test_stop_keeps_the_text_so_far_and_hangs_up(desk):
    chat = desk.chat()
    desk.model.script(say("So far", desk.model.until_hung_up))
    run = chat.send()
    chat.next_event("text.delta")
    assert not chat.post("/abort")["running"]
    assert (chat.receipt(run)["status"], chat.receipt(run)["answer"]) == ("cancelled", "So far")
    assert desk.model.hung_up.wait(30)
    assert len(chat.events("run.finished")) == 1


def test_stop_between_calls_leaves_every_call_answered(desk):
    chat = desk.chat(mode="ask")
    desk.model.script(use_all(*[("write_file", {"path": f"{n}.md", "text": ""}) for n in "ab"]))
    run = chat.send()
    chat.next_event("permission.asked")
    assert chat.post("/abort")["pending"] == []
    assert chat.wait(run)["status"] == "cancelled"
    assert chat.run()["status"] == "complete"
    chat.assert_every_call_is_answered()
    assert len(chat.results) == 2 and desk.files() == {}


def test_stop_at_any_moment_leaves_a_true_receipt(desk):
    for moment in range(12):
        desk.model.forget()
        desk.put(f"{moment}.md", "0\n")
        chat = desk.chat(f"{moment}.md")
        steps = [
            ("edit_file", {"path": f"{moment}.md", "old_text": str(n), "new_text": str(n + 1)})
            for n in range(6)
        ]
        desk.model.script(use_all(*steps))
        run = chat.send()
        for _ in range(moment // 2):
            chat.next_event("tool.started")
        chat.post("/abort")
        written = sum(call["ok"] for call in chat.events("tool.finished"))
        assert desk.disk(f"{moment}.md") == f"{written}\n"
        chat.undo(chat.wait(run)).raise_for_status()
        assert desk.disk(f"{moment}.md") == "0\n"


def test_a_cut_reply_is_discarded_and_asked_for_again(desk):
    chat = desk.chat()
    receipt = chat.run(raw(delta(content="Cut")), say("Whole."))
    assert receipt["answer"] == "Whole."
    (discarded,) = chat.events("message.discarded")
    kept = [
        d["text"] for d in chat.events("text.delta") if d["message_id"] != discarded["message_id"]
    ]
    assert kept == ["Whole."]


def test_a_failure_is_named_and_the_conversation_goes_on(desk):
    chat = desk.chat()
    failed = chat.run(refuse(401, "Bad key a-key-for-tests"))
    assert failed["status"] == "failed" and "a-key-for-tests" not in str(chat.get("/log"))
    assert chat.events("run.finished")[0]["error"] == failed["error"]
    assert chat.run(say("Back."))["answer"] == "Back."


def test_a_model_that_never_ends_meets_a_stated_limit(desk):
    receipt = desk.chat().run(*[use("list_dir") for _ in range(limits.MODEL_CALLS_PER_RUN)])
    assert (receipt["status"], receipt["error"]["code"]) == ("failed", "call_limit")


def test_a_model_that_repeats_one_failing_call_is_stopped_and_the_next_message_is_heard(desk):
    chat, times = desk.chat(), limits.REPEATED_FAILURES
    assert chat.run(*(use("read_file", path=f"{n}.md") for n in range(times)))["error"] is None
    receipt = chat.run(*[use("read_file", path="none.md")] * times)
    assert receipt["error"]["code"] == "repeated_failure"
    assert chat.run()["status"] == "complete"


def test_two_conversations_run_side_by_side(desk):
    gate, slow = Gate(), desk.chat()
    desk.model.script(say("Slow.").after(gate))
    run = slow.send()
    gate.reached()
    assert desk.chat().run(say("Quick."))["answer"] == "Quick."
    gate.open()
    assert slow.wait(run)["answer"] == "Slow."


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"text": " \n"}, 400),
        ({"text": "x" * (limits.MESSAGE_CHARS + 1)}, 422),
        ({"text": "x", "delivery": "soon"}, 422),
    ],
)
def test_a_bad_message_is_refused(desk, body, status):
    chat = desk.chat()
    assert chat.http.post(f"{chat.s}/messages", json=body).status_code == status
    assert chat.get("/log") == []


def test_a_runtime_that_is_not_there_is_refused(desk):
    body = {"workspace": desk.workspace, "runtime": "other"}
    refused = desk.http.post("/api/page-ai/sessions", json=body)
    assert (refused.status_code, refused.json()["error"]["code"]) == (409, "runtime_unavailable")


def test_a_dropped_stream_resumes_after_its_last_id_and_goes_on_live(desk):
    chat, gate = desk.chat(), Gate()
    desk.model.script(say("One ", gate, "two."))
    run = chat.send()
    gate.reached()
    with chat.http.stream("GET", f"{chat.s}/events") as stream:
        heard = ids_through("text.delta", stream)
    resume = {"Last-Event-ID": str(heard[-1])}
    with chat.http.stream("GET", f"{chat.s}/events", headers=resume) as stream:
        gate.open()
        heard += ids_through("run.finished", stream)
    assert chat.wait(run)["answer"] == "One two."
    assert heard == [event["id"] for event in chat.get("/log") if event["id"] <= heard[-1]]


def ids_through(last, stream):
    """The ids of a stream's events, up to the first one with that name."""
    ids, frame = [], {}
    for line in stream.iter_lines():
        field, _, value = line.partition(": ")
        frame[field] = value
        if field == "id":
            ids.append(int(value))
        if not line and frame.get("event") == last:
            return ids
    raise AssertionError(f"The stream ended before {last}.")
