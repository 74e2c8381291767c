import pytest
from playwright.sync_api import expect

from support.browser import GONE
from support.model import say

from .around import PHONE, Shell

LONG_PRESS = """(row, clientX) => row.dispatchEvent(
  new MouseEvent("contextmenu", { bubbles: true, cancelable: true, clientX, clientY: 300 }))"""


@pytest.fixture
def app(server, new_context, console):
    console.allow(GONE)
    return Shell(new_context(server, **PHONE).new_page(), server)


def test_the_side_columns_are_drawers(app, model):
    page_ai = app.page.get_by_role("complementary", name="Page AI")
    app.start()
    expect(app.tree).to_be_hidden()
    app.button("Show sidebar").tap()
    app.row("Work").tap()
    app.row("plan").tap()
    expect(app.tree).to_be_hidden()
    expect(app.editor).to_contain_text("Ship in March")
    # That would raise the keyboard over the page.
    expect(app.editor).not_to_be_focused()
    assert app.page.evaluate("document.documentElement.scrollWidth") == 360

    app.button("Show Page AI").tap()
    expect(page_ai).to_be_in_viewport(ratio=1)
    model.script(say("Half an answer", model.until_hung_up))
    box = page_ai.get_by_role("textbox", name="Message")
    box.fill("First")
    app.button("Send").tap()
    expect(page_ai).to_contain_text("Half an answer")
    box.fill("Second")
    expect(app.button("Queue")).to_be_in_viewport(ratio=0.99)
    app.button("Stop").tap()
    app.page.touchscreen.tap(10, 300)
    expect(page_ai).to_be_hidden()


def test_files_are_managed_by_touch(app):
    app.start().button("Show sidebar").tap()
    for x in (30, 150):
        app.row("corn").evaluate(LONG_PRESS, x)
        expect(app.page.get_by_role("menu")).to_be_in_viewport(ratio=1)
        app.press("Escape")
        expect(app.page.get_by_role("menu")).to_be_hidden()
    app.row("corn").get_by_title("Actions").tap()
    app.page.get_by_role("menuitem", name="Move to").tap()
    app.options.filter(has_text="Diary").tap()
    expect(app.page.get_by_text("Moved “corn”")).to_be_visible()
    app.expect_files("Diary/corn.md")
    app.button("New page").tap()
    app.type("tuesday\n")
    app.expect_tabs("*tuesday")
    expect(app.tree).to_be_hidden()
    app.expect_files("Diary/tuesday.md")
