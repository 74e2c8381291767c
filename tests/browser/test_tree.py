import pytest
from playwright.sync_api import expect

from support.browser import GONE
from support.editor import expect_saved, type_after, wait_until
from support.files import files_in

from .around import NOTES, Shell, write


@pytest.fixture
def app(page, server, console):
    console.allow(GONE)
    return Shell(page, server)


def test_new_pages_and_folders_go_where_the_cursor_is(app):
    app.start().row("Work").click()
    app.button("New folder").click()
    app.type("2026\n")
    expect(app.tree).to_be_focused()
    expect(app.row("2026")).to_be_visible()
    app.press("Alt+n")
    app.type("会议 #1 50%\n")
    expect(app.editor).to_be_focused()
    hinted = app.editor.and_(app.page.locator("[aria-placeholder^=Write]"))
    expect(hinted).to_be_visible()
    app.type("Hello")
    expect(hinted).to_be_hidden()
    expect_saved(app.page, app.folder / "Work/2026/会议 #1 50%.md", "Hello")
    app.page.reload()
    expect(app.editor).to_have_text("Hello")
    expect(app.row("会议 #1 50%")).to_have_attribute("aria-current", "page")


def test_a_rename_takes_tab_address_and_typing_along_and_a_bad_name_can_be_mended(app, console):
    app.start("Work/plan.md")
    type_after(app.page, "March", " Or April.")
    app.press("F2")
    app.type("roadmap\n")
    app.expect_tabs("*roadmap")
    expect(app.page).to_have_url(f"{app.address}/Work/roadmap.md")
    expect_saved(app.page, app.folder / "Work/roadmap.md", "# Plan\n\nShip in March. Or April.\n")
    expect(app.editor).to_be_focused()
    assert (app.folder / "Work/budget.md").read_text() == "# Budget\n\nSee [[roadmap]].\n"

    app.button("Undo").click()
    app.expect_tabs("*plan")
    app.expect_files("Work/plan.md", gone=["Work/roadmap.md"])

    console.allow("409")
    app.row("apples").click()
    expect(app.editor).to_contain_text("Apples")
    before = files_in(app.folder)
    app.press("F2")
    name = app.tree.get_by_role("textbox")
    for typed, cause in (("beans", "exists"), (".secret", "would be hidden")):
        name.fill(typed)
        name.press("Enter")
        expect(app.tree.get_by_role("alert")).to_contain_text(cause)
    name.fill("a:b")
    name.press("Enter")
    app.page.get_by_role("button", name="Rename to").click()
    app.expect_files(gone=["apples.md", "a:b.md"])
    assert sorted(files_in(app.folder).values()) == sorted(before.values())


def test_dragging_a_folder_there_and_back_restores_every_byte(app):
    before = files_in(app.folder)
    app.start("Work/plan.md").page.evaluate("""() => {
      const rows = () => [...document.querySelectorAll("[role=treeitem]")];
      const look = () => rows().filter((row) => row.textContent.startsWith("Work")).length;
      window.mostAtOnce = 0;
      new MutationObserver(() => { mostAtOnce = Math.max(mostAtOnce, look()) })
        .observe(document.body, { childList: true, subtree: true });
    }""")
    expect(app.row("plan")).to_be_visible()
    app.row("Work").drag_to(app.row("Diary"))
    expect(app.page).to_have_url(f"{app.address}/Diary/Work/plan.md")
    app.expect_files("Diary/Work/Archive/old.md", gone=["Work"])
    expect(app.page.get_by_text("Moved “Work”")).to_be_visible()
    expect(app.rows).to_have_text(
        ["Diary", "Work", "Archive", "budget", "plan", "monday", "apples", "beans", "corn"]
    )
    app.row("Work").drag_to(app.row("corn"))
    expect(app.page).to_have_url(f"{app.address}/Work/plan.md")
    expect(app.row("Work")).to_have_attribute("aria-level", "1")
    assert files_in(app.folder) == before
    assert app.page.evaluate("mostAtOnce") == 1


def test_several_rows_move_or_go_together_and_one_undo_brings_them_back(app):
    before = files_in(app.folder)
    app.start().row("apples").click()
    app.row("corn").click(modifiers=["Shift"])
    app.row("beans").click(modifiers=["Alt"])
    expect(app.tree.get_by_role("treeitem", selected=True)).to_have_text(["apples", "corn"])
    app.row("corn").drag_to(app.row("Diary"))
    app.expect_files("Diary/apples.md", "Diary/corn.md", "beans.md")
    app.button("Undo").click()
    app.expect_files("apples.md", "corn.md")

    expect(app.rows).to_have_text(["Diary", "monday", "Work", "apples", "beans", "corn"])
    expect(app.tree.locator("[data-cursor]")).to_have_text("apples")
    app.tree.focus()
    for key in ("Home", "Shift+End", "Delete"):
        app.press(key)
    expect(app.page.get_by_role("dialog")).to_contain_text("Delete 5 items?")
    app.button("Delete").click()
    expect(app.page.get_by_text("No pages yet")).to_be_visible()
    app.expect_tabs("")
    expect(app.button("Undo")).to_be_visible()
    app.command("undo last move")
    wait_until(app.page, lambda: files_in(app.folder) == before)
    app.expect_tabs("*apples")


def test_move_to_finds_a_folder_or_makes_one(app):
    app.start("apples.md").press("Alt+m")
    app.type("arch\n")
    expect(app.page).to_have_url(f"{app.address}/Work/Archive/apples.md")
    expect(app.page.get_by_text("Moved “apples”")).to_be_visible()
    app.press("Alt+m")
    app.type("Food/Fruit")
    app.press("Shift+Enter")
    app.expect_files("Food/Fruit/apples.md")

    # The folders go while they are open, and the tree must not ask for them.
    expect(app.page.get_by_text("Moved “apples” to “Food/Fruit”")).to_be_visible()
    expect(app.row("Fruit")).to_have_attribute("aria-expanded", "true")
    app.command("undo last move")
    expect(app.page).to_have_url(f"{app.address}/Work/Archive/apples.md")
    expect(app.row("Food")).to_be_hidden()


def test_the_tree_works_by_keyboard_alone(app):
    cursor = app.tree.locator("[data-cursor]")
    app.start("corn.md").press("Control+Shift+e")
    expect(app.tree).to_be_focused()
    app.type("wo")
    app.press("ArrowRight")
    expect(app.row("budget")).to_be_visible()
    for key, row in (("ArrowRight", "Archive"), ("ArrowDown", "budget"), ("ArrowLeft", "Work")):
        app.press(key)
        expect(cursor).to_have_text(row)
    app.type("bu")
    app.press("Delete")
    expect(app.row("budget")).to_be_hidden()
    expect(cursor).to_have_text("plan")
    expect(app.button("Undo")).to_be_visible()
    app.press("Control+z")
    expect(cursor).to_have_text("budget")
    app.press("Shift+F10")
    expect(app.page.get_by_role("menuitem", name="Rename")).to_be_visible()
    app.press("Escape")
    expect(app.tree).to_be_focused()
    app.press("Control+Enter")
    app.expect_tabs("corn *budget")
    expect(app.editor).to_be_focused()


def test_private_paths_are_marked_and_uploads_downloads_and_copies_keep_every_byte(app, console):
    def patterns():
        return app.server.http.get(f"{app.server.w}/settings").json()["private"]

    def lock(name):
        return app.row(name).get_by_role("img", name="Private")

    app.start("Diary/monday.md")
    app.menu(app.row("Diary"), "Make private")
    expect(lock("monday")).to_be_visible()
    expect(app.page.get_by_role("main").get_by_text("Private", exact=True)).to_be_visible()
    assert patterns() == ["/Diary/"]

    app.menu(app.row("monday"), "Stop keeping private")
    expect(app.page.get_by_role("dialog")).to_contain_text("covered by the pattern /Diary/")
    app.button("Cancel").click()
    app.menu(app.row("Diary"), "Stop keeping private")
    expect(lock("monday")).to_be_hidden()

    app.menu(app.row("corn"), "Make private")
    expect(lock("corn")).to_be_visible()
    app.menu(app.row("corn"), "Make a copy")
    expect(lock("corn 2")).to_be_visible()
    assert patterns() == ["/corn.md", "/corn 2.md"]

    console.allow("409")
    odd = b"\xef\xbb\xbfone\r\ntwo\n\xff"
    with app.page.expect_file_chooser() as chooser:
        app.menu(app.row("Work"), "Upload files")
    names = ("plan.md", "图 1.bin")
    chooser.value.set_files([{"name": n, "mimeType": "text/plain", "buffer": odd} for n in names])
    expect(app.page.get_by_text("Uploaded 2 files")).to_be_visible()
    found = files_in(app.folder)
    assert (found["Work/plan 2.md"], found["Work/plan.md"]) == (odd, NOTES["Work/plan.md"].encode())

    with app.page.expect_download() as download:
        app.menu(app.row("图 1.bin"), "Download")
    assert download.value.path().read_bytes() == odd

    write(app.folder, {"apples.md": "one\r\ntwo"})
    app.menu(app.row("apples"), "Make a copy")
    expect(app.tab("apples 2")).to_have_attribute("aria-selected", "true")
    assert files_in(app.folder)["apples 2.md"] == b"one\r\ntwo"


def test_the_tree_follows_other_programs_and_takes_files_from_the_desktop(app):
    app.start().row("Work").click()
    expect(app.row("plan")).to_be_visible()
    write(app.folder, {"Work/new.md": "", "Zoo/ant.md": ""})
    (app.folder / "beans.md").unlink()
    (app.folder / "Work/Archive").rename(app.folder / "Attic")
    names = ["Attic", "Diary", "Work", "budget", "new", "plan", "Zoo", "apples", "corn"]
    expect(app.rows).to_have_text(names)

    before = files_in(app.folder)
    dropped = app.page.evaluate_handle("""() => {
      const data = new DataTransfer();
      for (const name of ["scan.txt", ".DS_Store"]) data.items.add(new File(["text"], name));
      return data;
    }""")
    app.row("Diary").dispatch_event("drop", {"dataTransfer": dropped})
    expect(app.row("scan.txt")).to_be_visible()
    expect(app.page.get_by_text("were left out")).to_be_visible()
    assert set(files_in(app.folder)) - set(before) == {"Diary/scan.txt"}


def test_a_long_folder_draws_only_the_rows_in_view(page, server):
    app = Shell(page, server, {f"Many/page {number}.md": "" for number in range(1000)})
    app.start("Many/page 700.md")
    expect(app.row("page 700")).to_be_in_viewport()
    assert app.rows.count() < 80
    app.tree.press("End")
    expect(app.row("page 999")).to_be_in_viewport()
