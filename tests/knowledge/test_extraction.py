import datetime
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mnote import limits
from mnote.knowledge.citations import cited_in
from mnote.knowledge.entries import entries_of
from mnote.knowledge.extraction.document import Unreadable
from mnote.knowledge.extraction.extractor import Extractor
from mnote.knowledge.extraction.markdown import read_page
from mnote.knowledge.extraction.reading import read
from mnote.knowledge.snippets import snippet_of, without_markup
from mnote.knowledge.terms import query_terms
from support.office_files import excel, locked_pdf, word
from support.sample_files import pdf

CLEAN = '姓名,城市,备注\n张三,北京,"one, two"\n李四,上海,\n王五,广州,three\n'


def places(document):
    return [(p.start_line, p.end_line, str(p.locator)) for p in document.passages]


def test_passages_follow_headings_and_not_what_only_looks_like_one():
    page = read_page(
        "---\ntags: [a, b/c]\nbroken: [\n---\n# Top\n## One\n\ntext #d `#no`\n\n"
        "```sh\n# a comment\n```\n\nTwo\n---\n\n- item\n---\n# Next C#\n"
    )
    assert places(page) == [
        (1, 4, ""),
        (5, 12, "Top > One"),
        (14, 18, "Top > Two"),
        (19, 19, "Next C#"),
    ]
    assert page.tags == ["a", "b/c", "d"]


@given(
    st.lists(st.sampled_from(["# H\n", "\n", "word. " * 150, "字" * 900, "```\n", "---\n", " x"]))
)
def test_every_passage_is_at_its_lines_and_no_text_is_left_out(pieces):
    text = "".join(pieces)
    lines, passages = text.split("\n"), read_page(text).passages
    for passage in passages:
        assert passage.text in "\n".join(lines[passage.start_line - 1 : passage.end_line])
        assert passage.text.count("\n") == passage.end_line - passage.start_line
        assert len(passage.text) <= limits.PASSAGE_CHARS
    assert "".join("".join(p.text for p in passages).split()) == "".join(text.split())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16", "utf-16-le"])
@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n"),
        "姓名;城市;备注\n张三;北京;one, two\n李四;上海;\n王五;广州;three",
        "sep=;\n姓名;城市;备注\n张三;北京;one, two\n李四;上海;\n王五;广州;three\n",
        "姓名\t城市\t备注\n张三\t北京\tone, two\n李四\t上海\n王五\t广州\tthree\n",
        "名单, 2026;;\n\n姓名;城市;备注\n;;\n张三; 北京 ;one, two\n\n李四;上海;\n王五;广州;three",
        ',姓名,城市,备注,\n,张三,北京,"one,\ntwo",\n,李四,上海,,\n,王五,广州,three,\n',
    ],
)
def test_a_csv_gives_the_same_text_however_it_was_saved(saved, encoding):
    assert read("a.csv", saved.encode(encoding)).text == CLEAN


def test_a_workbook_names_sheet_and_row_and_keeps_its_title():
    rows = [
        ["Item", "Cost", "Due"],
        ["Tent", 120.0, datetime.date(2026, 3, 1)],
        ["Rope", 0.1 + 0.2],
    ]
    clean = read("a.xlsx", excel(Budget=rows, Empty=[]))
    messy = read("a.xlsx", excel(Budget=[["Trip"], [], *rows[:2], [], rows[2]]))
    assert clean.text == "[Sheet Budget]\nItem,Cost,Due\nTent,120,2026-03-01\nRope,0.3,\n"
    assert (messy.text, messy.titles) == (clean.text, ["Trip"])
    assert places(messy) == [
        (3, 3, "sheet Budget, Trip, row 4"),
        (4, 4, "sheet Budget, Trip, row 6"),
    ]


def test_word_and_pdf_have_their_own_locators():
    report = read("a.docx", word("Preface", "# Costs", "## Travel", [["Leg", "Fare"], ["A", "9"]]))
    assert [(p.text, str(p.locator)) for p in report.passages] == [
        ("Preface", ""),
        ("# Costs\n\n## Travel\n\nLeg | Fare\nA | 9", "Costs > Travel"),
    ]
    paper = read("a.pdf", pdf("First", "", "适者生存"))
    assert [(p.text, p.locator.page) for p in paper.passages] == [("First", 1), ("适者生存", 3)]
    assert paper.text.split("\n")[paper.passages[1].start_line - 1] == "适者生存"


@pytest.mark.parametrize(
    ("name", "data", "code"),
    [
        ("a.pdf", pdf("", ""), "scanned"),
        ("a.pdf", locked_pdf(), "encrypted"),
        ("a.pdf", b"<html>", "damaged"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        ("a.docx", b"", "damaged"),
        ("a.xlsx", b"PK\x03\x04", "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_names_the_cause(name, data, code):
    with pytest.raises(Unreadable) as failure:
        read(name, data)
    assert failure.value.code == code


def test_the_reader_is_capped_in_memory_and_time_and_goes_on(monkeypatch):
    file = io.BytesIO(word("Small"))
    with (
        zipfile.ZipFile(file) as small,
        zipfile.ZipFile(huge := io.BytesIO(), "w", 8, True, 1) as big,
    ):
        for name in small.namelist():
            with big.open(name, "w", force_zip64=True) as part:
                part.write(small.read(name))
                for _ in range(
                    limits.EXTRACTION_BYTES // limits.MIB * (name == "word/document.xml")
                ):
                    part.write(b" " * limits.MIB)
    extractor = Extractor()
    with pytest.raises(Unreadable, match="memory"):
        extractor.document("a.docx", huge.getvalue())
    with monkeypatch.context() as patched, pytest.raises(Unreadable, match="seconds") as failure:
        patched.setattr(limits, "EXTRACTION_SECONDS", 0.01)
        extractor.document("a.docx", huge.getvalue())
    assert failure.value.code == "too_slow"
    assert extractor.document("a.docx", file.getvalue()).text == "Small\n"
    extractor.close()


def test_long_runs_of_one_sign_cost_no_more_than_other_text():
    assert cited_in("`" * 200_000 + " [1] " + "[" * 200_000) == [1]
    [row, *_], _ = entries_of("a.md", b"#" + b"a/" * 5000, ())
    assert len(row) < 50_000


def test_a_snippet_shows_the_matches_and_marks_them():
    def marked(text, query):
        snippet, marks = snippet_of(text, query_terms(query))
        return snippet, [snippet[start:end] for start, end in marks]

    snippet, words = marked(
        "filler " * 80 + "😀 The Pelicans\nmigrated. " + "x " * 200, "the pelican"
    )
    assert words == ["Pelicans"]
    assert snippet.startswith("…filler") and snippet.endswith("x…")
    assert marked("生活中，适者生存。Ｃａｆé", "生存 cafe")[1] == ["生存", "Ｃａｆé"]
    page = "# Birds\n\n## Fish\n\n- [x] **Eat** [[cod]], [eel](a.md)\n\n```sh\n> x\n```\n"
    assert marked(without_markup(page, ["fish"]), "fish")[0] == "Fish · Eat cod, eel x"
    page = "Buy:\n- [ ] fish\n- [[rice]]\n  * brown\n"
    assert marked(without_markup(page, ["fish"]), "fish")[0] == "Buy: fish · rice · brown"
