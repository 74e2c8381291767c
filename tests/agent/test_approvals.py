import pytest

from support.model import use


@pytest.fixture
def chat(desk):
    desk.put("a.md", "one\n\ntwo\n")
    return desk.chat("a.md", mode="ask")


def propose(chat, *steps):
    chat.model.script(*steps or [use("edit_file", path="a.md", old_text="one", new_text="ONE")])
    run = chat.send()
    return run, chat.next_event("permission.asked")


def test_nothing_is_written_until_the_user_agrees(desk, chat):
    run, asked = propose(chat)
    assert "-one\n+ONE\n" in asked["diff"]
    assert chat.receipt(run)["status"] == "blocked"
    assert [request["id"] for request in chat.get("/state")["pending"]] == [asked["id"]]
    assert desk.disk("a.md") == "one\n\ntwo\n"
    assert chat.undo({"id": run}).status_code == 409


def test_typing_during_an_approval_is_kept(desk, chat):
    run, asked = propose(chat)
    desk.type("a.md", "two", "typed")
    chat.post(f"/permissions/{asked['id']}", reply="once")
    chat.wait(run)
    assert desk.disk("a.md") == "ONE\n\ntyped\n"
    again = chat.http.post(f"{chat.s}/permissions/{asked['id']}", json={"reply": "once"})
    assert again.status_code == 404


def test_typing_over_the_proposed_place_wins(desk, chat):
    run, asked = propose(chat)
    desk.type("a.md", "one", "mine")
    chat.post(f"/permissions/{asked['id']}", reply="once")
    assert chat.wait(run)["changes"] == []
    assert desk.disk("a.md") == "mine\n\ntwo\n"
    [shown] = chat.events("tool.finished")
    assert not shown["ok"] and "nothing was changed" in shown["result"]
    assert shown["result"].endswith("mine")


def test_an_approved_delete_does_not_cover_what_was_typed_since(desk, chat):
    run, asked = propose(chat, use("delete_file", path="a.md"))
    desk.type("a.md", "two", "typed")
    chat.post(f"/permissions/{asked['id']}", reply="once")
    chat.wait(run)
    assert desk.disk("a.md") == "one\n\ntyped\n"


def test_the_scope_is_worked_out_again_after_an_approval(desk, chat):
    run, asked = propose(chat)
    desk.make_private("a.md")
    chat.post(f"/permissions/{asked['id']}", reply="always")
    chat.wait(run)
    assert desk.disk("a.md") == "one\n\ntwo\n"


def test_always_covers_one_path_in_one_conversation(desk, chat):
    run, asked = propose(chat)
    chat.post(f"/permissions/{asked['id']}", reply="always")
    chat.wait(run)
    chat.run(use("edit_file", path="a.md", old_text="two", new_text="TWO"))
    assert desk.disk("a.md") == "ONE\n\nTWO\n"
    assert propose(chat, use("write_file", path="b.md", text="new"))[1]["path"] == "b.md"
    other = desk.chat("a.md", mode="ask")
    assert propose(other, use("edit_file", path="a.md", old_text="ONE", new_text="1"))[1]


def test_page_mode_asks_before_it_deletes_the_current_page(desk):
    desk.put("a.md", "text\n")
    chat = desk.chat("a.md")
    run, asked = propose(chat, use("delete_file", path="a.md"))
    chat.post(f"/permissions/{asked['id']}", reply="reject")
    assert chat.wait(run)["status"] == "complete"
    assert "rejected" in chat.results[0]
    assert desk.disk("a.md") == "text\n"


def test_the_rest_of_a_run_can_be_allowed_but_not_a_private_file_or_the_next_run(desk):
    desk.make_private("secret.md")
    chat = desk.chat(mode="ask")
    names = ["one.md", "two.md", "three.md", "secret.md"]
    desk.model.script(*[use("write_file", path=name, text="New\n") for name in names])
    run = chat.send()
    chat.reply("reject", rest_of_run=True)
    chat.reply("once", rest_of_run=True)
    assert [change["path"] for change in chat.wait(run)["changes"]] == ["two.md", "three.md"]
    desk.model.script(use("write_file", path="four.md", text="New\n"))
    chat.send()
    assert chat.reply("reject")["path"] == "four.md"
