from contextlib import suppress
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mnote.errors import BadInput
from mnote.tools.page.deleting import Extent
from mnote.tools.page.tools import PAGE_TOOLS, tools_for

TOOLS = {tool.name: tool for tool in PAGE_TOOLS}
LISTS = "## Fruit\n\n- pear\n  - ripe\n\n## Herbs\n\n* dill\n\n```\n- code\n```\n"
TASKS = "- [x] Ask the council\n- [ ] Ask the ferry\n- [ ] 交房租"
TABLE = "| Name | Age |\n| --- | --- |\n| Ann | 30 |\n| Anna | 30 |\n\nEnd.\n"
ALIGNED = "| Day    | Class   |\n|--------|---------|\n| Monday | Pottery |\n"
FIELDS = '---\ntitle: "Owls" # short\ndate: 2026-03-01\ntags: [a, b]\nalso:\n  - x\n---\n\nText.\n'
PROSE = "# Me\n\nI mend radios. I keep bees, e.g. carnica. We open at 9.\n\nOne\nTwo\n\nLast.\n"


def made(page, tool, arguments):
    model = TOOLS[tool].arguments
    return model(**dict(zip(model.model_fields, arguments, strict=False))).made_to(page)


@pytest.mark.parametrize(
    ("page", "tool", "arguments", "was", "becomes"),
    [
        ("200 g, 2 eggs\n", "replace_text", (2, 3), "2 eggs", "3 eggs"),
        ("Tea, not tea.", "replace_text", ("tea", "milk"), "tea", "milk"),
        ("Say “Hi” now", "replace_text", ('"hi"', '"Bye"'), "Hi", "Bye"),
        ("a lazy dog", "replace_text", ("lazy", ""), "lazy ", ""),
        ("- a\n- b c\n", "replace_text", ("b c", ""), "- b c\n", ""),
        ("unhappy", "replace_text", ("happy", "lucky"), "happy", "lucky"),
        ("Owner: Kim", "replace_text", ("Owner:", "Lead:"), "Owner", "Lead"),
        (LISTS, "add_list_item", ("fig", "fruit"), "ripe\n", "ripe\n- fig\n"),
        (LISTS, "add_list_item", ("- mint", "## Herbs"), "dill\n", "dill\n* mint\n"),
        ("Buy:\n- a\n\nSell:\n- b\n", "add_list_item", ("c", "Buy"), "- a\n", "- a\n- c\n"),
        ("9) a\n10) b", "add_list_item", ("c",), "b", "b\n11) c"),
        ("1. a\n1. b\n", "add_list_item", ("c",), "b\n", "b\n1. c\n"),
        ("- a\n\n- b\n\nEnd\n", "add_list_item", ("c",), "b\n", "b\n\n- c\n"),
        ("> - a\n", "add_list_item", ("b",), "a\n", "a\n> - b\n"),
        (TASKS, "add_list_item", ("Pay", "Chores"), "房租", "房租\n- [ ] Pay"),
        (TASKS, "add_list_item", ("[x] Pay",), "房租", "房租\n- [x] Pay"),
        (FIELDS, "add_list_item", ("c, d", "tags"), "b]", 'b, "c, d"]'),
        (FIELDS, "add_list_item", ("y", "also"), "- x\n", "- x\n  - y\n"),
        ("---\ntags: []\n---\n", "add_list_item", ("a",), "[]", "[a]"),
        (TASKS, "check_task", ("ask",), "[ ] Ask", "[x] Ask"),
        (TASKS, "check_task", ("房租",), "[ ] 交", "[x] 交"),
        (TASKS, "uncheck_task", ("Ask",), "[x]", "[ ]"),
        (TABLE, "set_table_cell", ("ann", "age", 31), "Ann | 30", "Ann | 31"),
        (TABLE, "add_table_row", (["B|C", 7],), "30 |\n\n", "30 |\n| B\\|C | 7 |\n\n"),
        ("a|b\n-|-\n", "add_table_row", (["1", "2"],), "-\n", "-\n1|2\n"),
        (ALIGNED, "set_table_cell", ("Monday", "Class", "Art"), "Pottery", "Art    "),
        (FIELDS, "set_property", ("Title", "Bats"), "Owls", "Bats"),
        (FIELDS, "set_property", ("date", "2026-04-15"), "03-01", "04-15"),
        (FIELDS, "set_property", ("note", "a: b"), "x\n---", 'x\nnote: "a: b"\n---'),
        (FIELDS, "set_property", ("up", "[[Birds]]"), "x\n---", 'x\nup: "[[Birds]]"\n---'),
        (FIELDS, "set_property", ("also", "[y]"), "\n  - x", " [y]"),
        (PROSE, "add_paragraph", ("New.",), "Last.\n", "Last.\n\nNew.\n"),
        (PROSE, "add_line", ("New.",), "Last.\n", "Last.\nNew.\n"),
        ("", "add_paragraph", ("New.",), "", "New.\n"),
        (PROSE, "insert_after", ("New.", "radios"), "9.\n", "9.\n\nNew.\n"),
        (LISTS, "insert_after", ("green", "ripe"), "ripe\n", "ripe\n  - green\n"),
        (TABLE, "insert_after", ("Bo | 4", "Ann"), "| Anna", "| Bo | 4 |\n| Anna"),
        (FIELDS, "insert_after", ("lang: en", "date"), "tags", "lang: en\ntags"),
        (PROSE, "delete_text", ("bees", "sentence"), "I keep bees, e.g. carnica. ", ""),
        (PROSE, "delete_text", ("open", "sentence"), " We open at 9.", ""),
        (PROSE, "delete_text", ("one", "line"), "One\n", ""),
        (PROSE, "delete_text", ("two", "paragraph"), "One\nTwo\n\n", ""),
        (PROSE, "delete_text", ("Last", "sentence"), "\nLast.\n", ""),
        (PROSE, "delete_text", ("radios", "word"), " radios", ""),
        ("九点开会。请带电脑。\n", "delete_text", ("电脑", "sentence"), "请带电脑。", ""),
        (LISTS, "delete_text", ("pear", "item"), "- pear\n  - ripe\n\n", ""),
        (TABLE, "delete_text", ("Ann", "item"), "| Ann | 30 |\n", ""),
        (FIELDS, "delete_text", ("also", "line"), "also:\n  - x\n", ""),
        (FIELDS, "delete_text", ("a", "item"), "a, ", ""),
        (FIELDS, "delete_text", ("b", "word"), ", b", ""),
        (FIELDS, "replace_text", ("b", ""), ", b", ""),
        ("---\nt:\n  - x y\n  - z\n---\n", "delete_text", ("y", "item"), "  - x y\n", ""),
        ('---\nt: [x, "y, z"]\n---\n', "delete_text", ("z", "item"), ', "y, z"', ""),
        (TASKS, "check_task", ("asking a ferry",), "[ ] Ask", "[x] Ask"),
        (TASKS, "delete_text", ("房租", "task"), "\n- [ ] 交房租", ""),
        ("- [ ] Eat. Nap.\n- b\n", "delete_text", ("eat", "sentence"), "Eat. ", ""),
        ("- Blue hat\n- b\n", "delete_text", ("hat", "sentence"), "- Blue hat\n", ""),
        ("- one\n  two\n  three\n", "delete_text", ("two", "line"), "  two\n", ""),
        ("- one\n  two\n", "delete_text", ("one", "line"), "one\n  ", ""),
        ("> One. Two.\n", "delete_text", ("one", "sentence"), "One. ", ""),
        ("Ask Dr. Wu. Go.\n", "delete_text", ("Wu", "sentence"), "Ask Dr. Wu. ", ""),
        ("**One. Two.**\n", "delete_text", ("one", "sentence"), "One. ", ""),
        ("**One. Two.**\n", "delete_text", ("two", "sentence"), " Two.", ""),
        ("Hi. Do *one. Two* now.\n", "delete_text", ("one", "sentence"), "Do *one. ", "*"),
        ("Do *one. Two* now.\n", "delete_text", ("two", "sentence"), " Two* now.", "*"),
        ("**甲。乙。**丙。\n", "delete_text", ("甲", "sentence"), "甲。", ""),
        ("[A. B](c) d. E.\n", "delete_text", ("d", "sentence"), "[A. B](c) d. ", ""),
        ("A **big red** dog.\n", "delete_text", ("big", "word"), "big ", ""),
        ("A **big red** dog.\n", "replace_text", ("red", ""), " red", ""),
        ("A **_big_** dog.\n", "delete_text", ("big", "word"), "**_big_** ", ""),
        ("Set max_size or size.\n", "replace_text", ("size", "width"), " size", " width"),
        ("A `big` [[red]] dog.\n", "delete_text", ("red", "word"), "[[red]] ", ""),
        ("> [!tip] Care\n> One. Two.\n", "delete_text", ("one", "sentence"), "One. ", ""),
        ("> [!tip] Care\n> One.\n> Two.\n", "delete_text", ("one", "sentence"), "> One.\n", ""),
        ("> [!tip] Care\n> One.\n", "delete_text", ("care", "sentence"), " Care", ""),
        ("Age: 4\nLikes tea. Bye.\n", "delete_text", ("tea", "sentence"), "Likes tea. ", ""),
        ("> One.\n>\n> Two.\n", "insert_after", ("New.", "One"), "> Two", "> New.\n>\n> Two"),
        ("---\nt: [red wine]\n---\n", "replace_text", ("red", ""), "red ", ""),
        ("---\nt: [a,] # see [x]\n---\n", "add_list_item", ("b", "t"), "a,", "a, b,"),
        (FIELDS + "\n- x\n", "add_list_item", ("c", "tag"), "b]", "b, c]"),
        ("# Shop\n\n## Food\n\n- a\n", "add_list_item", ("b", "Shop"), "a\n", "a\n- b\n"),
        ('---\nt: "A" # was "B"\n---\n', "set_property", ("t", "C"), "A", "C"),
        ("---\nt: # later\n---\n", "set_property", ("t", "C"), "t:", "t: C"),
        ("|a|b|\n|-|-|\n|x|y|\n", "set_table_cell", ("x", "a", "C:\\"), "x", "C:\\ "),
    ],
)
def test_an_edit_changes_only_its_own_characters(page, tool, arguments, was, becomes):
    assert page.count(was) == 1
    assert made(page, tool, arguments) == page.replace(was, becomes)


@pytest.mark.parametrize(
    ("page", "tool", "arguments", "told"),
    [
        (TABLE, "replace_text", ("30", "31"), "matches 2 places"),
        (TABLE, "replace_text", ("Ann", "31"), "Call set_table_cell"),
        ("负责人：小王", "replace_text", ("负责人", "小李"), "old_value “小王”"),
        (LISTS, "add_list_item", ("fig",), "“Fruit” or “Herbs”"),
        (LISTS, "add_list_item", ("Dill", "Herbs"), "already has"),
        (LISTS, "delete_text", ("code", "item"), "No line has “code”"),
        (TASKS, "check_task", ("council",), "already done"),
        (TASKS, "delete_text", ("Ask", "task"), "more than one line"),
        (TABLE, "add_table_row", (["Bo"],), "Name | Age"),
        (TABLE, "set_table_cell", ("Ann", "Height", "2"), "Name, Age"),
        (TABLE, "delete_text", ("Name", "row"), "table's head"),
        (PROSE, "delete_text", ("bees", "item"), "is in a paragraph"),
        (PROSE, "delete_text", ("I", "word"), "2 times"),
        (PROSE, "delete_text", (" ", "line"), "No line"),
        (PROSE, "add_paragraph", ("# Me\n\nAll again.",), "only new text"),
        (PROSE, "set_property", ("a", "b"), "no front matter"),
        (PROSE, "delete_text", ("the bee", "sentence"), "keyword copied from: I mend"),
        (FIELDS, "replace_text", ("date", "2026-03-01"), "call delete_text"),
        (FIELDS, "set_property", ("tags", "c"), "is a list"),
        (FIELDS, "set_property", ("tags", "[[Birds]]"), "is a list"),
        ("---\nby:\n  name: A\n---\n", "set_property", ("by", "B"), "fields of its own"),
        (LISTS, "delete_text", ("pear", "word"), "with the part item"),
        (LISTS, "replace_text", ("pear", ""), "with the part item"),
        ("- Trip\n\n  Cars.\n\n  Boats.\n", "delete_text", ("boats", "paragraph"), "More is under"),
        ("a|b\n-|-\nx|Good. Cheap.\n", "delete_text", ("cheap", "sentence"), "set_table_cell"),
        ("## A\n\n- a\n\n## Herbs\n", "add_list_item", ("dill", "Herbs"), "no list yet"),
        ("---\na: b\n---\n\n- x\n", "add_list_item", ("b", "tags"), "no tags yet"),
        ("- [x] Pay\n- [ ] Pay Bo\n", "check_task", ("Pay",), "already done"),
    ],
)
def test_what_is_unclear_is_refused_with_a_way_on(page, tool, arguments, told):
    with pytest.raises(BadInput) as refusal:
        made(page, tool, arguments)
    assert told in refusal.value.message


def test_a_page_is_offered_only_the_tools_that_it_has_a_use_for():
    def offered(text, path="a.md"):
        return {tool.name for tool in tools_for(path, text)}

    usual = offered(PROSE) - {"add_line"}
    assert "add_line" in offered(PROSE) and "uncheck_task" not in offered("- [ ] a")
    assert usual == {"replace_text", "add_paragraph", "insert_after", "delete_text"}
    assert offered(TASKS) - usual == {"add_list_item", "check_task", "uncheck_task"}
    assert offered(TABLE) - usual == {"add_line", "add_table_row", "set_table_cell"}
    assert offered(FIELDS) - usual == {"add_line", "add_list_item", "set_property"}
    assert not offered(TASKS, "a.csv")


LINES = sorted({line for page in (LISTS, TASKS, TABLE, FIELDS, PROSE) for line in page.split("\n")})
ODD = ["", " ", "\n", "-", "> ", "|", "- - x", "1.", "[", "a: ", "tags", "Ann", "Age", "x", "ask"]


@settings(max_examples=300)
@given(
    st.sampled_from(["", FIELDS, TABLE, TASKS + "\n"]),
    st.lists(st.sampled_from(LINES + ODD), max_size=6),
    st.sampled_from(sorted(TOOLS)),
    st.lists(st.sampled_from(ODD), min_size=3, max_size=3),
    st.sampled_from(get_args(Extent)),
)
def test_any_call_on_any_page_is_made_or_refused(start, lines, tool, words, extent):
    special = {"delete_text": (words[0], extent), "add_table_row": (words[:2],)}
    page = start + "\n".join(lines)
    with suppress(BadInput):
        edited = made(page, tool, special.get(tool, words))
        if tool.startswith(("add_", "insert_")):
            remaining = iter(edited)
            assert all(character in remaining for character in page)
