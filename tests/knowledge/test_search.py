import json
import os
import threading

from mnote import limits
from support.chat import ok, until
from support.desk import Desk
from support.model import say, use
from support.office_files import excel, locked_pdf, word
from support.processes import descendants
from support.sample_files import pdf


def test_words_are_found_in_any_form_and_never_read_as_syntax(desk):
    desk.put("en.md", "# Birds\r\n\r\nPelicans were migrating to the café.\r\n")
    desk.put("zh.md", "自然选择即适者生存。")
    desk.put("ja.md", "東京タワーに行きました。")
    desk.put("ko.md", "서울에서 만났습니다.")
    desk.put("code.md", "I write C++ AND more, with -x.")
    desk.put("c.md", "Plain C.")
    desk.put("dated.md", "---\ndue: 2026-01-31 # firm\n---\nWalrus")
    desk.put("broken.md", "---\ntags: [\n---\nNarwhal")
    desk.put("Quarterly report.md", "Numbers.")
    expected = {
        "migrate CAFE": "en.md",
        "生存": "zh.md",
        "ﾀﾜｰ": "ja.md",
        "서울": "ko.md",
        "c++": "code.md",
        "AND": "code.md",
        "-x": "code.md",
        '"pelicans': "en.md",
        "quarterly": "Quarterly report.md",
        "walrus": "dated.md",
        "narwhal": "broken.md",
    }
    assert {words: desk.found(words) for words in expected} == {w: [p] for w, p in expected.items()}
    for nothing in ('"', "", "(", "*", "\0", "body:*"):
        assert desk.found(nothing) == []


def test_the_index_follows_saves_moves_deletes_and_other_programs(desk):
    ok(desk.http.put(f"{desk.w}/files/a/n.md", json={"text": "Quokka", "base_version": None}))
    assert desk.found("quokka") == ["a/n.md"]
    desk.type("a/n.md", "Quokka", "Wombat")
    assert [len(desk.search(words)["hits"]) for words in ("quokka", "wombat")] == [0, 1]
    ok(desk.http.post(f"{desk.w}/moves", json={"from": "a", "to": "b"}))
    assert desk.found("wombat") == ["b/n.md"]
    desk.put("c.pdf", pdf("Wombat burrows"))
    (desk.folder / "b/n.md").unlink()
    until(lambda: desk.found("wombat") == ["c.pdf"])
    assert desk.settled()["embedded"]["indexed"] == 1

    # An editor's save by rename, in the middle of a checkout.
    for number in range(2000):
        desk.put(f"part-{number % 20}/{number}.md", f"Page {number}")
        if number == 1000:
            desk.put(".swap", "Echidna")
            (desk.folder / ".swap").replace(desk.folder / "part-0/0.md")
    until(lambda: desk.settled()["embedded"]["indexed"] == 2001)
    until(lambda: desk.found("echidna") == ["part-0/0.md"])


def test_filters_and_related_pages(desk):
    desk.put("Work/plan.md", "---\ntags:\n  - Project/Alpha\n---\nGlacier survey with drones.")
    desk.put("Workshop/log.md", "Drones mapped the glacier. #field")
    desk.put("data.csv", "site,note\nglacier,cold\n")
    desk.put("soup.md", "Lentil soup.")
    assert desk.found("glacier", folder="Work") == ["Work/plan.md"]
    assert desk.found("glacier", tag="#project") == ["Work/plan.md"]
    assert desk.found("glacier", kind="csv") == ["data.csv"]
    assert desk.found("", tag="field") == ["Workshop/log.md"]
    assert set(ok(desk.http.get(f"{desk.w}/search/tags"))) == {"project", "project/alpha", "field"}
    related = ok(desk.http.get(f"{desk.w}/search/related", params={"path": "Work/plan.md"}))
    assert [hit["path"] for hit in related["hits"]] == ["Workshop/log.md", "data.csv"]


def test_hidden_pages_neither_leak_nor_crowd_out_hits(desk, tmp_path):
    for number in range(40):
        desk.put(f"Diary/{number}.md", "pelican pelican SECRET")
        desk.put(f"mixed/{number}.secret.md", "pelican pelican SECRET")
    desk.put(".hidden/a.md", "pelican SECRET")
    (tmp_path / "outside.md").write_text("pelican SECRET")
    (desk.folder / "out.md").symlink_to(tmp_path / "outside.md")
    (desk.folder / "alias.md").symlink_to("Diary/0.md")
    desk.put("mixed/open.md", "A long page that has one pelican. " + "More words. " * 50)
    desk.make_private("Diary/", "*.secret.md")
    assert len(desk.found("pelican", limit=200)) == 81
    chat = desk.chat()
    chat.run(use("search", query="pelican"))
    assert chat.results[0].startswith("[1] mixed/open.md, line 1\n")
    assert "SECRET" not in chat.sent


def test_documents_are_searched_and_read_and_a_bad_one_stops_nothing(desk):
    desk.put("paper.pdf", pdf("Abstract", "Zeolite results"))
    desk.put("report.docx", word("# Findings", "Zeolite holds water."))
    desk.put("stock.xlsx", excel(Minerals=[["Name", "Kg"], ["Quartz", 1], ["Zeolite", 7]]))
    desk.put("stock.csv", "Stock;\nName;Kg\nZeolite;7,5\n")
    desk.put("old.txt", "沸石 zeolite 吸水性很强。".encode("gbk"))
    desk.put("old.md", "沸石 zeolite".encode("gbk"))
    desk.put("scan.pdf", pdf(""))
    desk.put("locked.pdf", locked_pdf())
    desk.put("broken.docx", b"nonsense")
    desk.put("~$report.docx", b"a lock file")
    desk.put("huge.pdf", b"")
    os.truncate(desk.folder / "huge.pdf", limits.DOCUMENT_BYTES + 1)
    assert len(desk.found("zeolite")) == 5
    where = {hit["kind"]: hit["locator"] for hit in desk.search("zeolite")["hits"]}
    assert (where["pdf"]["page"], where["docx"]["headings"]) == (2, ["Findings"])
    assert (where["xlsx"]["sheet"], where["xlsx"]["row"], where["csv"]["row"]) == ("Minerals", 3, 3)
    causes = {f["path"]: f["code"] for f in desk.settled()["embedded"]["failures"]}
    assert causes == {
        "broken.docx": "damaged",
        "huge.pdf": "too_large",
        "locked.pdf": "encrypted",
        "old.md": "not_utf8",
        "scan.pdf": "scanned",
    }
    ok(desk.http.post(f"{desk.w}/search/retry", json={"path": "scan.pdf"}))
    assert desk.settled()["embedded"]["failed"] == 5

    chat = desk.chat()
    names = ("paper.pdf", "old.txt", "stock.csv", "locked.pdf")
    reads = [use("read_file", path=name) for name in names]
    chat.run(*reads, use("read_file", path="stock.csv", as_saved=True))
    paper, old, tidied, locked, as_saved = chat.results
    assert paper == "[Page 1]\nAbstract\n\n[Page 2]\nZeolite results\n"
    assert old == "沸石 zeolite 吸水性很强。"
    assert tidied.startswith('Name,Kg\nZeolite,"7,5"\n\n[Above the table: Stock]')
    assert "password" in locked
    assert as_saved == desk.disk("stock.csv")


def test_a_restart_reads_no_unchanged_file(own_desk):
    desk, server = own_desk, own_desk.server
    desk.put("a.md", "Pelican")
    ok(desk.http.put(f"{desk.w}/raw/b.csv", content=b"name\nPelican\n"))
    until(lambda: len(desk.found("pelican")) == 2)
    server.stop()
    for name in ("a.md", "b.csv"):  # other words, behind the same size and time
        file = desk.folder / name
        before = file.stat()
        file.write_bytes(file.read_bytes().replace(b"Pelican", b"Ostrich"))
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    desk.put("c.md", "Ostrich")
    server.start()
    assert (len(desk.found("pelican")), desk.found("ostrich")) == (2, ["c.md"])


def test_a_damaged_index_is_built_again(idle_server, folder):
    (folder / "a.md").write_text("Pelican " * 50)

    def search():
        done = idle_server.cli("search", "pelican", "--folder", folder, "--json")
        assert [hit["path"] for hit in json.loads(done.stdout)["hits"]] == ["a.md"]
        return done.stderr

    def damage(pattern, change):
        [file] = idle_server.data.glob(f"search/*/index-*/{pattern}")
        file.write_bytes(change(file.read_bytes()))

    assert search() == ""
    damage("*.idx", lambda data: bytes([data[0] ^ 1]) + data[1:])
    assert "is damaged" in search()
    desk = Desk(idle_server.start(), folder)
    assert desk.found("pelican") == ["a.md"]
    assert "is damaged" not in idle_server.log.read_text()
    damage("meta.json", lambda data: data[:10])
    until(lambda: desk.found("pelican") == ["a.md"] and "is damaged" in idle_server.log.read_text())


def test_the_command_works_beside_a_server_that_is_indexing(server, folder):
    desk = Desk(server, folder)
    for number in range(300):
        desk.put(f"{number}.md", f"Pelican \x1b[31m number{number} " + "word " * 200)
    beside = threading.Thread(target=desk.found, args=["pelican"])
    beside.start()
    done = server.cli("search", "number7", "--folder", folder, "--limit", 10**12)
    beside.join()
    assert done.stdout.startswith("7.md:1\n  Pelican \ufffd[31m number7"), done.stderr
    until(lambda: desk.settled()["embedded"]["indexed"] == 300)
    assert desk.found("number7") == ["7.md"]


def test_the_registry_works_on_either_store(idle_server, folder, database_url):
    idle_server.env |= {"MNOTE_DATABASE_URL": database_url or ""}
    desk = Desk(idle_server.start(), folder)
    desk.put("a.pdf", b"broken")
    note = {"title": "Birds", "content": "Pelican"}
    assert ok(desk.http.post("/api/knowledge/sources", json=note))["source"]["title"] == "Birds"
    until(lambda: ok(desk.http.get("/api/knowledge/search?q=pelican"))["total"] == 1)
    until(lambda: desk.settled()["embedded"]["failed"] == 1)


def test_a_document_that_is_still_being_read_holds_up_no_page(idle_server, folder):
    idle_server.limits["SEARCH_WAIT_SECONDS"] = 0.2
    desk = Desk(idle_server.start(), folder)
    desk.settled()
    desk.put("slow.xlsx", excel(Stock=[["Name"], *[[f"Zeolite {n}"] for n in range(5000)]]))
    [reader] = until(lambda: descendants(idle_server, "mnote.knowledge.extraction.child"))
    reader.suspend()
    try:
        ok(desk.http.put(f"{desk.w}/files/a.md", json={"text": "Pelican", "base_version": None}))
        until(lambda: desk.search("pelican")["hits"])
        assert desk.search("zeolite") == {"hits": [], "indexing": True, "outages": []}
    finally:
        reader.resume()
    assert desk.found("zeolite", limit=1) == ["slow.xlsx"]


def test_ask_sends_passages_along_and_lists_what_was_cited(idle_server, folder):
    (folder / "a.md").write_text("# Birds\n\nPelicans dive.\n")
    idle_server.model.script(say("They dive [1]."))
    done = idle_server.cli("ask", "pelicans?", "--knowledge", "--folder", folder)
    assert done.stdout.endswith("They dive [1].\n[1] a.md:1  Birds\n"), done.stderr
