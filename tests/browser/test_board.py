from playwright.sync_api import expect

from support.board import APPROVE, send_back
from support.chat import ok
from support.model import say, use
from support.runtimes import equip

from .page_ai import PLAN, PageAi
from .test_runtimes import picture


def stage(ai, name):
    return ai.panel.get_by_role("list", name="Stages").get_by_role(
        "listitem", name=name, exact=True
    )


def test_a_feature_by_the_real_pi_is_sent_back_once_checked_and_undone(
    idle_server, runtime_cache, new_context, model
):
    server = equip(idle_server, runtime_cache).start()
    page = new_context(server).new_page()
    ai = PageAi.beside(page, server)
    ai.box.fill("Move the date to April")
    ai.button("Hand to the board").click()
    task = ai.panel.get_by_role("textbox", name="What is to be done?")
    expect(task).to_have_value("Move the date to April")

    ai.panel.get_by_role("tab", name="Workflow").click()
    ai.panel.get_by_role("radio", name="Feature").check()
    ai.button("Edit Developer").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("combobox", name="Runtime").select_option(label="Pi")
    picture(page, "worker")
    dialog.get_by_role("button", name="Save").click()
    expect(ai.panel.get_by_role("region", name="Workers")).to_contain_text("pi · edited")

    def edit(old, new):
        return use("edit_file", path="plan.md", old_text=old, new_text=new)

    model.script(
        *(use("read_file", path="plan.md"), say("Change the month in plan.md.")),
        *(edit("March", "Apirl"), say("Changed."), send_back("“Apirl” is misspelt.")),
        *(edit("Apirl", "April"), say("Mended."), APPROVE),
        say("It ships in **April**, and the page renders."),
    )
    ai.panel.get_by_role("tab", name="Task").click()
    ai.button("Start").click()
    run = ai.panel.get_by_role("article", name="Board run")
    expect(run).to_have_attribute("data-status", "complete", timeout=120_000)
    assert "inside pi" in model.requests[2]["messages"][0]["content"]
    expect(stage(ai, "Review").first).to_contain_text("Sent back")
    expect(stage(ai, "Review").first).to_contain_text("“Apirl” is misspelt.")
    expect(stage(ai, "Build").last).to_contain_text("“Review” sent the work back.")
    expect(stage(ai, "QA")).to_contain_text("Passed")
    shot = stage(ai, "QA").get_by_role("img", name="Screenshot of plan.md")
    expect(shot).to_have_js_property("complete", True)
    assert shot.evaluate("image => image.naturalWidth") > 500
    expect(run.get_by_role("region", name="Summary")).to_contain_text("It ships in April")
    expect(ai.editor).to_contain_text("Ship in April.")
    stage(ai, "Plan").get_by_role("button").first.click()
    expect(stage(ai, "Plan")).to_contain_text("Change the month in plan.md.")
    picture(page, "feature")

    ai.button("All runs").click()
    link = ai.panel.get_by_role("region", name="All runs").get_by_role("link")
    ai.editor.press("Alt+h")
    expect(dialog.locator("q")).to_have_text("Move the date to April")
    dialog.get_by_role("button", name="Open the board run").click()
    expect(run).to_be_visible()
    ai.button("All runs").click()
    page.goto(link.get_attribute("href"))
    run.get_by_role("button", name="Undo", exact=True).click()
    expect(run.get_by_role("button", name="Redo")).to_be_visible()
    assert (server.folder / "plan.md").read_bytes() == PLAN.encode()


def test_an_approval_in_the_inbox_feedback_a_report_and_an_engine_that_fails(
    page, server, model, console
):
    (broken := server.data / "board.db").write_bytes(b"This is no database. " * 100)
    ai = PageAi.beside(page, server)
    ai.button("Board").click()
    ai.panel.get_by_role("textbox", name="What is to be done?").fill("Count <b>the</b> pages")
    expect(ai.panel.get_by_role("alert")).to_contain_text("The board is unavailable")
    expect(ai.button("Start")).to_be_disabled()
    picture(page, "unavailable")
    broken.unlink()
    ai.button("Try again").click()

    ok(server.http.patch(f"{server.w}/agent", json={"shell": True}))
    model.script(
        use("run_shell", command="echo Found $((40 + 2))"),
        use("write_file", path="plan.md", text="One page.\n"),
        say("Counted."),
    )
    ai.panel.get_by_role("checkbox", name="Ask me before each change").check()
    ai.button("Start").click()
    run = ai.panel.get_by_role("article", name="Board run")
    expect(run).to_contain_text("It waits for your approval: echo Found")
    ai.button("Allow once").click()
    writing = run.get_by_role("region", name="Approval").filter(has_text="One page.")
    expect(writing).to_be_visible()
    expect(run.locator("samp")).to_contain_text("Found 42")
    picture(page, "approval")
    ai.button("All runs").click()
    ai.panel.get_by_role("region", name="Inbox").get_by_role("link", name="<b>the</b>").click()
    run.get_by_role("textbox", name="Feedback").fill("Be brief.")
    ai.button("Send").click()
    expect(run.get_by_role("textbox", name="Feedback")).to_have_value("")
    writing.get_by_role("button", name="Allow once").click()
    expect(run).to_have_attribute("data-status", "complete")
    expect(run.get_by_role("region", name="Receipt")).to_contain_text("One page.")
    assert "Be brief." in str(model.requests[-1])

    ai.button("More about this run").click()
    page.get_by_role("menuitem", name="Write a report").click()
    with page.expect_download() as download:
        run.get_by_role("link", name="Report.md").click()
    assert "+One page." in download.value.path().read_text()
