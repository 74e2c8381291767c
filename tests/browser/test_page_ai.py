"""The composer, what goes with a message, and conversations over time."""

import json

from playwright.sync_api import expect

from support.browser import SERVER_GONE
from support.editor import expect_saved, open_page, type_after, wait_until
from support.model import refuse, say

from .page_ai import PLAN, Gate, PageAi, move_the_date, only_log


def test_an_input_method_keeps_its_enter_and_the_chips_say_what_the_agent_gets(page, server, model):
    ai = PageAi.beside(page, server)
    ai.box.click()
    devtools = page.context.new_cdp_session(page)
    devtools.send("Input.imeSetComposition", {"text": "ni", "selectionStart": 2, "selectionEnd": 2})
    enter = {"type": "rawKeyDown", "key": "Enter", "code": "Enter"}
    devtools.send("Input.dispatchKeyEvent", enter | {"windowsVirtualKeyCode": 13})
    devtools.send("Input.insertText", {"text": "你"})
    devtools.send("Input.dispatchKeyEvent", enter | {"windowsVirtualKeyCode": 229})
    page.keyboard.press("Shift+Enter")
    page.keyboard.insert_text("好")
    page.keyboard.press("Enter")
    ai.expect_status("complete")
    expect(ai.runs).to_have_count(1)
    expect(ai.runs).to_contain_text("你 好")
    expect(ai.runs).to_contain_text("No file was changed")

    ai.button("New conversation").click()
    type_after(page, "Budget is small.", " Unsaved")
    page.keyboard.press("Shift+Home")
    expect(ai.chips).to_contain_text("Budget is small. Unsaved")
    ai.ask("With the selection")
    assert json.dumps(model.requests[-1]).count("Unsaved") == 2

    ai.button("New conversation").click()
    ai.button("Leave out the selection").click()
    ai.ask("Without it")
    assert json.dumps(model.requests[-1]).count("Unsaved") == 1

    ai.button("New conversation").click()
    type_after(page, "Ship in March.", "")
    page.keyboard.press("Shift+Home")
    server.http.put(f"{server.w}/settings", json={"private": ["plan.md"]}).raise_for_status()
    expect(ai.chips.get_by_role("listitem")).to_have_text(["plan.mdprivate"])
    ai.ask("Now it is private")
    assert "March" not in json.dumps(model.requests[-1])


def test_stop_and_reload_keep_the_queue_the_draft_the_answer_and_the_approval(page, server, model):
    model.script(say("Half an answer", model.until_hung_up), say("Second answer"))
    ai = PageAi.beside(page, server)
    ai.ask("First", status="running")
    expect(ai.log).to_contain_text("Half an answer")
    ai.send("Never mind")
    ai.send("Second")
    queue = ai.panel.get_by_role("region", name="Queued messages").get_by_role("listitem")
    expect(queue).to_have_text(["Never mind", "Second"])
    ai.box.fill("Unsent")
    ai.button("Stop").click()
    ai.expect_status("cancelled")

    page.reload()
    expect(ai.log).to_contain_text("Half an answer")
    expect(ai.box).to_have_value("Unsent")
    ai.button("Drop this message").first.click()
    expect(queue).to_have_text(["Second"])
    ai.button("Resume").click()
    expect(ai.runs.last).to_contain_text("Second answer")
    expect(queue).to_have_count(0)
    assert "Never mind" not in json.dumps(model.requests)

    ai.expect_status("complete")
    gate = Gate()
    model.script(say("One ", "two ", gate, "three."), move_the_date())
    ai.choose_mode("Ask first")
    ai.ask("Count", status="running")
    expect(ai.log).to_contain_text("One two")
    page.reload()
    expect(ai.log).to_contain_text("One two")
    gate.set()
    expect(ai.runs.last.locator(".markdown")).to_have_text("One two three.")

    ai.expect_status("complete")
    ai.ask("Move the date", status="blocked")
    page.reload()
    expect(ai.approval).to_be_visible()
    ai.button("Stop").click()
    ai.expect_status("cancelled")
    expect(ai.approval).to_have_count(0)
    assert (server.folder / "plan.md").read_text() == PLAN


def test_a_restart_keeps_the_conversation_the_undo_and_the_unsent_text(
    page, server, model, console, new_context
):
    console.allow(SERVER_GONE)
    model.script(move_the_date(), say("Moved", model.until_hung_up))
    ai = PageAi.beside(page, server)
    ai.ask("Move the date", status="running")
    expect(ai.log).to_contain_text("Moved")
    server.stop()
    ai.box.fill("Still there?")
    ai.box.press("Enter")
    expect(ai.panel.get_by_role("alert").filter(has_text="Not sent")).to_be_visible()
    expect(ai.box).to_have_value("Still there?")

    server.start()
    ai.expect_status("interrupted")
    elsewhere = PageAi(new_context(server).new_page())
    elsewhere.page.goto("/")
    elsewhere.open("plan.md")
    elsewhere.button("Undo").click()
    expect(elsewhere.button("Redo")).to_be_visible()
    assert (server.folder / "plan.md").read_text() == PLAN
    expect(ai.button("Redo")).to_be_visible()
    ai.box.press("Enter")
    expect(ai.runs.last).to_contain_text("Done.")


def test_each_page_has_its_conversations_and_errors_say_what_to_do(page, server, model):
    gate = Gate()
    model.script(say(gate, "About the plan."))
    ai = PageAi.beside(page, server, {"plan.md": PLAN, "other.md": "Other\n"})
    ai.ask("First question", status="running")
    ai.open("other.md")
    gate.set()
    expect(ai.log).to_contain_text("About the plan.")

    ai.button("New conversation").click()
    expect(ai.log).to_have_count(0)
    ai.open("plan.md")
    expect(ai.log).to_contain_text("About the plan.")
    ai.open("other.md")
    expect(ai.log).to_have_count(0)
    ai.button("Conversations").click()
    ai.panel.get_by_role("button", name="First question").first.click()
    expect(ai.log).to_contain_text("About the plan.")

    busy = refuse(429, headers={"Retry-After": "0"})
    model.script(refuse(400, "Over the maximum context length."), refuse(401), busy, say("Hello."))
    ai.button("New conversation").click()
    ai.ask("Too much", status="failed")
    failure = ai.runs.last.get_by_role("alert")
    expect(failure).to_contain_text("Too long for this model")
    failure.get_by_role("button", name="New conversation").click()
    expect(ai.log).to_have_count(0)

    ai.ask("Greet me", status="failed")
    expect(failure).to_contain_text("The API key was not accepted")
    ai.button("Open settings").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Escape")
    ai.button("Retry").click()
    expect(ai.runs.last).to_contain_text("Trying again")
    expect(ai.runs.last).to_contain_text("Hello.")


def test_a_dropped_stream_resumes_and_all_works_on_plain_http(server, model, relay, lan, console):
    console.allow("/api/events")
    gate = Gate()
    model.script(say("One ", gate, "two ", "three."))
    page = lan.new_page()
    ai = PageAi.beside(page, server)
    ai.ask("Count", status="running")
    expect(ai.log).to_contain_text("One")
    relay.cut_streams()
    gate.set()
    wait_until(page, lambda: any(event["event"] == "run.finished" for event in only_log(server)))
    expect(ai.log).not_to_contain_text("two")
    relay.streams_allowed.set()
    ai.expect_status("complete")
    expect(ai.log.locator(".markdown")).to_have_text("One two three.")

    ai.button("Copy the answer").click()
    ai.box.press("ControlOrMeta+v")
    expect(ai.box).to_have_value("One two three.")

    relay.cut_streams()
    ai.ask("Shown without the stream", status="running")
    relay.streams_allowed.set()
    ai.expect_status("complete")
    expect(ai.log.get_by_text("Shown without the stream")).to_have_count(1)


def test_the_page_is_editable_without_the_panels_code(page, server):
    (server.folder / "plan.md").write_text(PLAN)
    held = []
    page.route("**/assets/Panel-*.js", lambda route: held.append(route))
    open_page(page, "plan.md")
    type_after(page, "Ship in March.", " Or later.")
    expect_saved(page, server.folder / "plan.md", PLAN.replace("March.", "March. Or later."))

    page.keyboard.press("ControlOrMeta+j")
    wait_until(page, lambda: held)
    held[0].continue_()
    expect(PageAi(page).box).to_be_focused()
