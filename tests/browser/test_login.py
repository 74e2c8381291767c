import httpx
from playwright.sync_api import expect

from support.editor import expect_saved, open_page, type_after


def log_in(page, token):
    page.get_by_label("Token").fill(token)
    page.get_by_role("button", name="Log in").click()


def test_the_printed_link_works_once_and_then_leads_to_the_token(server, new_context, console):
    (server.folder / "plan.md").write_text("Text\n")
    first = new_context(server, logged_in=False).new_page()
    first.goto(server.login_link)
    expect(first.get_by_role("treeitem", name="plan")).to_be_visible()
    assert "login" not in first.url and not first.evaluate("document.cookie")
    assert not console.unexpected()

    console.allow("401")
    page = new_context(server, logged_in=False).new_page()
    page.goto(server.login_link)
    expect(page.get_by_text("That link has been used already.")).to_be_visible()
    log_in(page, "wrong")
    expect(page.get_by_text("That is not the token")).to_be_visible()
    log_in(page, server.token)
    expect(page.get_by_role("treeitem", name="plan")).to_be_visible()

    page.get_by_role("button", name="Settings", exact=True).click()
    page.get_by_role("tab", name="Account").click()
    page.get_by_label("New API token").fill("Script")
    page.keyboard.press("Enter")
    bearer = {"Authorization": f"Bearer {page.get_by_label('Your new token').input_value()}"}
    assert httpx.get(f"{server.url}/api/workspaces", headers=bearer).status_code == 200


def test_typing_outlives_a_lost_login(page, server, console):
    console.allow("401")
    file = server.folder / "plan.md"
    file.write_text("Text\n")
    open_page(page, "plan.md")
    type_after(page, "Text", "")
    page.context.clear_cookies()
    page.keyboard.insert_text(" kept")
    log_in(page, server.token)
    expect_saved(page, file, "Text kept\n")
