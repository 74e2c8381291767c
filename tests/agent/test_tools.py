import pytest

from support.chat import ok
from support.model import say, use, use_all


def edit(old, new, path="a.md"):
    return use("edit_file", path=path, old_text=old, new_text=new)


@pytest.mark.parametrize(
    "saved",
    [
        "one\r\nold\r\nthree\r\n",
        "\ufeffone\nold\r\nthree",
        "---\ndate: 2026-01-31 # due\nbroken: [\n---\nold  \n",
    ],
)
def test_an_edit_changes_one_word_and_undo_gives_the_bytes_back(desk, saved):
    desk.put("a.md", saved)
    chat = desk.chat("a.md")
    receipt = chat.run(edit("old", "new"), say("Changed."))
    assert (receipt["status"], receipt["answer"]) == ("complete", "Changed.")
    assert desk.disk("a.md") == saved.replace("old", "new")
    assert ok(chat.undo(receipt))["undone"]
    assert desk.disk("a.md") == saved


def test_new_lines_take_the_ending_of_their_neighbours(desk):
    desk.put("a.md", "one\r\ntwo\r\n")
    desk.chat("a.md").run(edit("one\ntwo", "one\nmore\ntwo"))
    assert desk.disk("a.md") == "one\r\nmore\r\ntwo\r\n"


def test_two_edits_in_one_reply_both_apply_and_make_one_change(desk):
    desk.put("a.md", "one\ntwo\n")
    calls = [
        ("edit_file", {"path": "a.md", "old_text": word, "new_text": word.upper()})
        for word in ("one", "two")
    ]
    (change,) = desk.chat("a.md").run(use_all(*calls))["changes"]
    assert desk.disk("a.md") == "ONE\nTWO\n"
    assert (change["kind"], change["added"], change["removed"]) == ("modified", 2, 2)


def test_an_edit_that_changes_nothing_says_so(desk):
    desk.put("a.md", "same\n")
    chat = desk.chat("a.md")
    assert chat.run(edit("same", "same"))["changes"] == []
    assert "Nothing was changed" in chat.results[0]


def test_an_edit_that_deletes_most_of_the_page_is_flagged(desk):
    desk.put("a.md", "# Title\n" + "A line worth keeping.\n" * 20)
    chat = desk.chat("a.md")
    (change,) = chat.run(use("write_file", path="a.md", text="# Title\n"))["changes"]
    assert "most of the page" in change["warning"]
    assert "most of the page" in chat.results[0]


@pytest.mark.parametrize(
    ("name", "arguments", "told"),
    [
        ("edit_file", '{"path": "a.md", "old_text": "old", "new_text": "ne', "not a whole JSON"),
        ("edit_file", '["a.md"]', "not a whole JSON"),
        ("edit_file", {"path": "a.md", "old": "old"}, "It takes: path, old_text, new_text"),
        ("edit_file", {"path": "a.md", "old_text": "odl text", "new_text": ""}, "old text"),
        ("edit_file", {"path": "a.md", "old_text": "t", "new_text": ""}, "2 places (line 1"),
        ("rewrite", {}, "Use read_file"),
        ("read_file", {"path": "报告 - 2026.md"}, "Did you mean “work/报告-2026.md”"),
        ("read_file", {"path": "work"}, "folder"),
        ("read_file", {"path": "a.md", "start_line": 9}, "ends at line 1"),
        ("read_file", {"path": "gbk.md"}, "UTF-8"),
        ("read_file", {"path": "a\0.md"}, "character"),
        ("write_file", {"path": "work/", "text": "x"}, "a file's name"),
        ("write_file", {"path": "a.md", "text": "x"}, "not seen all of it"),
        ("move_file", {"path": "a.md", "to": "gbk.md"}, "exists"),
        ("delete_file", {"path": ""}, "own folder"),
    ],
)
def test_a_bad_call_writes_nothing_and_is_explained(desk, name, arguments, told):
    desk.put("a.md", "old text\n")
    desk.put("work/报告-2026.md", "报告\n")
    desk.put("gbk.md", "适者生存".encode("gbk"))
    before, chat = desk.files(), desk.chat(mode="write")
    assert chat.run(use_all((name, arguments)))["status"] == "complete"
    assert told in chat.results[0]
    assert not chat.events("tool.finished")[0]["ok"]
    assert desk.files() == before


def test_a_long_file_comes_in_parts_and_may_be_replaced_only_once_read_whole(desk):
    desk.put("long.md", "".join(f"{n:099}\n" for n in range(400)))
    chat, rewrite = desk.chat(mode="write"), use("write_file", path="long.md", text="short\n")
    chat.run(use("read_file", path="long.md"), rewrite)
    assert "Read on with start_line=241" in chat.results[0]
    assert "not seen all of it" in chat.results[1]
    chat.run(use("read_file", path="long.md"), use("read_file", path="long.md", start_line=241))
    chat.run(rewrite)
    assert desk.disk("long.md") == "short\n"


def test_a_rewrite_in_the_same_reply_as_the_read_was_written_blind(desk):
    desk.put("a.md", "precious\n")
    calls = ("read_file", {"path": "a.md"}), ("write_file", {"path": "a.md", "text": "guess\n"})
    desk.chat(mode="write").run(use_all(*calls))
    assert desk.disk("a.md") == "precious\n"


def test_rewrites_keep_what_was_typed_between_them(desk):
    desk.put("a.md", "one\n\ntwo\n\nthree\n")
    receipt = desk.chat("a.md").run(
        edit("one", "ONE").after(lambda: desk.type("a.md", "two", "two, typed")),
        use("write_file", path="a.md", text="ONE\n\ntwo\n\nTHREE\n"),
        use("write_file", path="a.md", text="1\n\ntwo\n\nTHREE\n"),
    )
    assert desk.disk("a.md") == "1\n\ntwo, typed\n\nTHREE\n"
    assert "+two, typed" not in receipt["changes"][0]["diff"]


def test_a_rewrite_that_clashes_with_typing_writes_nothing(desk):
    desk.put("a.md", "Monday\n")
    chat = desk.chat("a.md")
    rewrite = use("write_file", path="a.md", text="Friday\n")
    chat.run(rewrite.after(lambda: desk.type("a.md", "Monday", "Sunday")))
    assert desk.disk("a.md") == "Sunday\n"
    assert "Read it again" in chat.results[0]


def test_a_listing_is_paged(desk):
    for n in range(301):
        desk.put(f"many/{n:03}.md", "")
    chat = desk.chat()
    chat.run(use("list_dir", path="/"), use("list_dir", path="many"))
    assert chat.results[0] == "many/"
    assert chat.results[1].endswith("many/299.md\n[1 more. List them with offset=300.]")


def test_the_page_tools_edit_the_current_page_within_the_mode(desk):
    saved = "\ufeff# To do\r\n\r\n- [ ] Call\r\n- [ ] Pay"
    desk.put("a.md", saved)
    chat = desk.chat("a.md")
    receipt = chat.run(use("check_task", keyword="pay"), use("add_list_item", item="Rest"))
    assert desk.disk("a.md") == saved.replace("[ ] Pay", "[x] Pay\r\n- [ ] Rest")
    offered = {tool["function"]["name"] for tool in desk.model.requests[0]["tools"]}
    assert "check_task" in offered and "add_table_row" not in offered
    assert ok(chat.undo(receipt))["undone"]

    for chat, told in (
        (desk.chat("a.md", mode="read"), "read-only"),
        (desk.chat(None), "edit_file"),
    ):
        chat.run(use("delete_text", keyword="Pay", part="task"))
        assert told in chat.results[0] and desk.disk("a.md") == saved
