"""A page tool's edit is compared with the request, and held back once if it does not fit."""

import pytest

from mnote import limits
from mnote.tools.page.asked import Asked
from support.model import use

PAGE = """---
due: $40
---

# Rent and servers

The rent is 950 euros a month. I also keep bees.

Status: pending

| Host | State |
| --- | --- |
| alpha | up |
| beta | up |

- [ ] Get three quotes
- [ ] 洗衣服
"""


def replace(old, new):
    return use("replace_text", old_value=old, new_value=new)


@pytest.mark.parametrize(
    ("request_", "place"),
    [
        ("Remove the sentence about the bee.", "I also keep bees."),
        ("Set the state of beta to 950.", "| beta | up |"),
        ("衣服洗完了", "- [ ] 洗衣服"),
        ("Swap alpha and beta.", None),
        ("Which servers are there?", None),
        ("beta " * limits.BRIEF_REQUEST_CHARS, None),
    ],
)
def test_a_request_singles_out_one_place_or_none(request_, place):
    assert Asked(request_).place_in(PAGE) == place


@pytest.mark.parametrize(
    ("asked", "call", "told"),
    [
        ("The quotes are in.", use("check_task", keyword="洗"), "means “- [ ] Get three quotes”"),
        (
            "Rent is 990.",
            replace("950 euros a month", "990 euros"),
            "“950” and the new_value “990”",
        ),
        (
            "I never keep bees, not also",
            replace("I also keep bees", "I never keep bees, not also"),
            "“also” and the new_value “never”",
        ),
        ("Status is approved", replace("Status: pending", "approved"), "old_value “pending”"),
        ("Mark beta as down.", replace("beta", "down"), "row “beta” and the column “State”"),
        ("Make it $45.", replace("40", "$45"), "“40” and the new_value “45”"),
        ("Add lang: en", use("set_property", name="due", value="lang: en"), "the name “lang”"),
        ("Add gamma.", use("add_line", text="Add gamma"), "Call add_table_row"),
        ("Add gamma.", use("add_paragraph", text="Add gamma"), "Call add_table_row"),
        ("Add gamma.", use("add_table_row", values=["beta", "down"]), "has “beta” already"),
    ],
)
def test_an_edit_that_does_not_fit_the_request_is_made_only_when_repeated(desk, asked, call, told):
    desk.put("a.md", PAGE)
    chat = desk.chat("a.md")
    assert chat.run(call, text=asked)["changes"] == [] and told in chat.results[0]
    assert chat.run(call, call, text=asked)["changes"] and "It is saved" in chat.results[-1]


def test_an_edit_that_fits_is_made_at_once_and_the_model_is_pointed_to_its_line(desk):
    desk.put("a.md", PAGE)
    chat, asked = desk.chat("a.md"), "Say “monthly” in the sentence on the rent."
    chat.run(replace("950 euros a month", "950 euros monthly"), text=asked)
    assert desk.disk("a.md") == PAGE.replace("a month", "monthly")
    sent = desk.model.requests[0]["messages"][-1]["content"]
    assert f"<closest_line>\nThe rent is 950 euros a month.\n</closest_line>\n\n{asked}" in sent


def test_a_move_that_goes_nowhere_or_fails_points_to_the_page_tools(desk):
    desk.put("a.md", PAGE)
    chat = desk.chat("a.md", mode="write")
    moves = (use("move_file", path=path, to="a.md") for path in ("a.md", "rent"))
    assert chat.run(*moves)["changes"] == []
    assert [("replace_text" in told, "rent" in told) for told in chat.results] == [(1, 0), (1, 1)]
