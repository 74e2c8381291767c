"""Steering, questions, branches, history, the composer and the parts of a message."""

import json
import re

from playwright.sync_api import expect

from support.browser import GONE
from support.chat import ok
from support.editor import expect_saved, wait_until
from support.model import say, use, use_all

from .page_ai import PLAN, Gate, PageAi, move_the_date

PASTE_IMAGE = """async (box) => {
  const canvas = new OffscreenCanvas(4000, 2000);
  canvas.getContext("2d").fillRect(0, 0, 100, 100);
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File([await canvas.convertToBlob()], "a.png", { type: "image/png" }));
  box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def pick(ai, button, item):
    button.click()
    ai.page.get_by_role("menu").get_by_text(item, exact=True).click()
    expect(ai.page.get_by_role("menu")).to_have_count(0)


def last_sent(model):
    return json.dumps(model.requests[-1], ensure_ascii=False)


def test_steering_the_queue_and_a_question(page, server, model):
    gate = Gate()
    question = use("ask_user", question="**Which** <b>colour</b>?", options=["Red", "Blue"])
    model.script(use("list_dir").after(gate), question, say("Noted."), say("Later done."))
    page.clock.install()
    ai = PageAi.beside(page, server)
    ai.ask("Begin", status="running")
    pick(ai, ai.panel.get_by_role("button", name="tokens"), "Send waiting steers together")
    page.reload()  # the choice holds from the next run, and the run outlives the page
    ai.expect_status("running")
    ai.box.fill("In FRENCH")
    ai.box.press("ControlOrMeta+Enter")
    queue = ai.panel.get_by_role("region", name="Queued messages")
    expect(queue.get_by_role("img", name="Joins the current run")).to_be_visible()
    ai.send("Latr")
    expect(queue.get_by_role("listitem")).to_have_text(["In FRENCH", "Latr"])
    ai.button("Edit this message").last.click()
    queue.get_by_role("textbox").fill("LATER")
    page.keyboard.press("Enter")
    expect(queue.get_by_role("listitem")).to_have_text(["In FRENCH", "LATER"])

    gate.set()
    form = ai.log.get_by_role("form", name="Question")
    expect(form).to_contain_text("Which <b>colour</b>?")
    assert "FRENCH" in last_sent(model) and "LATER" not in last_sent(model)
    form.get_by_role("radio", name="Blue").check()
    ai.button("Answer").click()
    expect(ai.runs.last).to_contain_text("Later done.")
    assert "The user answered: Blue" in last_sent(model)
    ai.expect_status("complete")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.clock.run_for(10_000)
    assert sum("/state" in url for url in asked) <= 1


def test_going_back_changes_no_file(page, server, model):
    model.script(say("ALPHA"), move_the_date(), say("BETA"), say("GAMMA"), say("DELTA"))
    ai = PageAi.beside(page, server)
    ai.ask("First")
    ai.ask("Second")
    ai.runs.last.hover()
    ai.button("Edit and send again").last.click()
    ai.log.get_by_role("textbox").fill("Other")
    page.keyboard.press("Enter")
    expect(ai.runs).to_contain_text(["ALPHA", "GAMMA"])
    ai.button("Regenerate").click()
    expect(ai.runs).to_contain_text(["ALPHA", "DELTA"])
    ai.expect_status("complete")
    for place in ("3 / 3", "2 / 3"):
        expect(ai.log.get_by_role("navigation")).to_have_text(place)
        ai.button("Earlier version").click()
    expect(ai.runs).to_contain_text(["ALPHA", "BETA"])
    page.reload()
    expect(ai.runs).to_contain_text(["ALPHA", "BETA"])

    ai.box.fill("/branches")
    ai.box.press("Enter")
    expect(ai.panel.get_by_role("radio")).to_have_count(8)
    ai.panel.get_by_label("Show tool calls").check()
    expect(ai.panel.get_by_role("radio", name="edit_file")).to_be_visible()
    ai.panel.get_by_role("radio", name="GAMMA").check()
    ai.panel.get_by_label("Take along a summary").check()
    model.script(say("LEFT BEHIND"), say("EPSILON"), say("ALL [[plan|SO]] FAR"))
    ai.button("Continue from here").click()
    expect(ai.log.get_by_role("region", name="Summary of another")).to_contain_text("LEFT BEHIND")
    ai.ask("Third")
    assert "GAMMA" in last_sent(model) and "BETA" not in last_sent(model)
    pick(ai, ai.runs.last.get_by_role("button", name="More"), "Delete this turn")
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(ai.log).not_to_contain_text("EPSILON")

    ai.send("/compact Keep the DATES")
    expect(ai.log.get_by_role("region", name="so far")).to_contain_text("ALL SO FAR")
    assert "Keep the DATES" in last_sent(model)
    pick(ai, ai.runs.first.get_by_role("button", name="More"), "Copy into a new conversation")
    expect(ai.runs).to_have_count(1)
    assert (server.folder / "plan.md").read_text() == PLAN.replace("March", "April")


def test_history(page, server, model, console):
    console.allow(GONE)
    model.script(say("On 生存."))
    ai = PageAi.beside(page, server)
    ai.ask("Darwin")
    ai.button("New conversation").click()
    expect(ai.log).to_have_count(0)
    ai.ask("Shopping")
    ok(server.http.post(f"{server.w}/moves", json={"from": "plan.md", "to": "moved.md"}))
    expect(ai.chips).to_contain_text("moved.md")
    ai.button("Conversations").click()
    rows = ai.panel.get_by_role("listitem")
    ai.button("This page").click()
    expect(rows).to_contain_text(["Shopping", "Darwin"])
    pick(ai, ai.button("Actions for Darwin"), "Pin")
    expect(rows).to_contain_text(["Darwin", "Shopping"])
    pick(ai, ai.button("Actions for Darwin"), "Rename")
    page.get_by_role("dialog").get_by_label("Title").fill("Theory")
    page.keyboard.press("Enter")
    with page.expect_download() as download:
        pick(ai, ai.button("Actions for Theory"), "Export as Markdown")
    assert download.value.suggested_filename == "Theory.md"
    assert "On 生存." in download.value.path().read_text()
    pick(ai, ai.button("Actions for Theory"), "Archive")
    expect(rows).to_have_text([re.compile("Shopping")])
    pick(ai, ai.button("Actions for Shopping"), "Delete")
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(ai.panel).to_contain_text("No conversations yet")
    ai.panel.get_by_role("searchbox").fill("生存")
    rows.get_by_role("button").first.click()
    expect(ai.log).to_contain_text("On 生存.")


def test_the_composer(page, server, model):
    model.models = ["scripted", "larger"]
    facts = {"context_window": 100_000, "input_price": 3, "output_price": 15}
    ok(server.http.put("/api/providers/current/facts", params={"model": "larger"}, json=facts))
    ok(server.http.put(f"{server.w}/settings", json={"private": ["notes-secret.md"]}))
    skill = server.data / "skills" / "minutes" / "SKILL.md"
    skill.parent.mkdir(parents=True)
    skill.write_text("---\nname: minutes\ndescription: Write minutes\n---\nSTEPS\n")
    files = {"plan.md": PLAN, "notes.md": "ATTACHED", "notes-secret.md": "SECRET"}
    ai = PageAi.beside(page, server, files)
    mention = {"workspace": server.workspace, "q": "notes"}
    wait_until(page, lambda: ok(server.http.get("/api/page-ai/mentions", params=mention)))
    options = ai.panel.get_by_role("option")
    ai.box.press_sequentially("/min")
    expect(options).to_have_text(["/minutesWrite minutes"])
    ai.box.press("Tab")
    ai.box.press_sequentially("Use @notes")
    expect(options).to_have_text(["notes.md"])
    options.click()
    for extra in ("Outline", "Links"):
        pick(ai, ai.button("Add context"), extra)
    ai.button("Leave out Links").click()
    page.reload()
    expect(ai.box).to_have_value("/minutes Use notes.md ")
    ai.box.evaluate(PASTE_IMAGE)
    expect(ai.chips.get_by_role("listitem")).to_have_text(
        ["plan.md", "Outline", "notes.md", "Image 1"]
    )
    pick(ai, ai.button("scripted"), "larger")
    pick(ai, ai.button("Thinking: Its own default"), "High")
    ai.box.press("Enter")
    ai.expect_status("complete")

    request, sent = model.requests[0], last_sent(model)
    assert (request["model"], request["reasoning_effort"]) == ("larger", "high")
    assert all(part in sent for part in ("STEPS", "ATTACHED", "line 1: # Plan", "data:image/png"))
    assert "page_links" not in sent
    expect(ai.log.get_by_role("img", name="Image 1")).to_have_js_property("naturalWidth", 1568)
    expect(ai.chips.get_by_role("listitem")).to_have_text(["plan.md"])
    ai.box.fill("Typing pushes no control out of the column")
    meter = ai.panel.get_by_role("button", name=re.compile(r"\d+% of context · \$0\.\d"))
    for control in (ai.button("Hand to the board"), meter, ai.button("Send")):
        expect(control).to_be_in_viewport(ratio=0.99)


def test_the_parts_of_a_message(page, server, model):
    ok(server.http.patch(f"{server.w}/agent", json={"shell": True}))
    looks = use_all(("list_dir", {}), ("read_file", {"path": "gone.md"}), reasoning="PONDERING")
    answer = "It costs $5 or $6, so \\(a^2\\) and\n\n$$\n\\frac{1}{2}\n$$"
    model.script(looks, say(answer), use("run_shell", command="echo PRINTED; sleep 600"))
    ai = PageAi.beside(page, server)
    ai.ask("Work it out")
    expect(ai.log.locator(".katex")).to_have_count(2)
    expect(ai.log).to_contain_text("It costs $5 or $6")
    expect(ai.log).not_to_contain_text("PONDERING")
    group = ai.log.get_by_role("button", name=re.compile(r"2 steps · 1 failed [\d.]+ m?s"))
    expect(group).to_have_attribute("aria-expanded", "true")
    ai.log.get_by_role("button", name="List the top folder").click()
    expect(ai.log.get_by_role("definition")).to_have_text("plan.md")
    ai.button("Insert into the page").click()
    expect_saved(page, server.folder / "plan.md", PLAN.replace("# Plan", f"# Plan\n\n{answer}"))

    ai.ask("Run it", status="blocked")
    expect(group).to_have_attribute("aria-expanded", "false")
    ai.button("Allow once").click()
    expect(ai.log.locator("samp")).to_have_text("PRINTED")
    ai.button("Stop").click()
    ai.expect_status("cancelled")


def test_typing_while_the_next_pages_conversation_loads_stays_in_the_box(page, server):
    ai = PageAi.beside(page, server, {"plan.md": PLAN, "other.md": "Other\n"})
    ai.ask("Hello")
    ai.button("New conversation").click()
    expect(ai.log).to_have_count(0)
    lookups = []
    page.route(re.compile(r"/sessions\?.*other"), lambda route: lookups.append(route))
    ai.open("other.md")
    ai.box.fill("For the other page")
    wait_until(page, lambda: lookups)
    with page.expect_response(re.compile(r"/sessions\?.*other")):
        lookups[0].continue_()
    draft = f"mnote.page-ai.draft:{server.workspace}/other.md"
    wait_until(page, lambda: page.evaluate("key => localStorage.getItem(key)", draft))
    expect(ai.box).to_have_value("For the other page")
