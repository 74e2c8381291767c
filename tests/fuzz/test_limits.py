"""Input over a limit, and input made to be slow, sent to a server under a cap on memory and
processor time. With `--hypothesis-profile explore -s` it is larger, and each step is measured."""

import http.client
import io
import json
import socket
import zipfile
from contextlib import contextmanager, suppress
from functools import partial
from itertools import repeat

import psutil
import pytest
from fuzz import fence
from hypothesis import settings

from mnote import limits
from support.chat import ok, until
from support.desk import Desk
from support.model import FakeModel, raw, use, use_all
from support.office_files import word
from support.server import PATIENCE, Server

AT_LENGTH = settings.get_current_profile_name() == "explore"
# Each slow shape takes minutes at the smaller size, if its cost grows with the square.
SIZE = limits.MIB if AT_LENGTH else 150_000
MEMORY_BYTES, PROCESSOR_SECONDS = 1024 * limits.MIB, 300 if AT_LENGTH else 90
JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    home = tmp_path_factory.mktemp("capped")
    (home / "notes").mkdir()
    with FakeModel() as model:
        server = Server(home, home / "notes", model, forks=True)
        server.prepare = partial(fence.cap, MEMORY_BYTES, PROCESSOR_SECONDS)
        try:
            yield Desk(server.start(), server.folder)
        finally:
            server.stop()


@contextmanager
def step(desk, name):
    process, logged = psutil.Process(desk.server.process.pid), len(desk.server.log.read_text())
    before = sum(process.cpu_times()[:2])
    yield
    seconds, megabytes = sum(process.cpu_times()[:2]) - before, process.memory_info().rss / 1e6
    print(f"\n{name}: {seconds:.2f} s of the server's processor time, then {megabytes:.0f} MB")
    assert "Traceback" not in desk.server.log.read_text()[logged:]


def test_a_request_over_a_limit_is_refused_with_its_cause(capped):
    page, deep = f"{capped.w}/files/a.md", b"[" * limits.MIB
    many = b"[" + b"[]," * (20 * SIZE) + b"0]"
    endless = repeat(b" " * limits.MIB, limits.JSON_BODY_BYTES // limits.MIB + 1)
    chat = capped.chat()
    message = json.dumps({"text": "a" * (limits.MESSAGE_CHARS + 1)})
    for name, method, route, body, status, said in (
        ("deep JSON", "PUT", page, deep, 413, "nested over 100"),
        ("many values", "PUT", page, many, 413, "over 100,000 values"),
        ("many quotes", "PUT", page, b'"' * (20 * SIZE), 413, "over 100,000 values"),
        ("an open string", "PUT", page, b'"' + b'\\"' * SIZE, 422, "JSON decode error"),
        ("a long number", "PUT", page, b"9" * SIZE, 400, "parsing the body"),
        ("an endless body", "PUT", page, endless, 413, "over 97 MiB"),
        ("a long message", "POST", f"{chat.s}/messages", message, 422, "at most 200000"),
        ("a long query", "GET", f"{capped.w}/search?q={'a' * 60_000}", b"", 422, "at most 2000"),
        ("a deep path", "GET", f"{capped.w}/files/{'a/' * 30_000}", b"", 400, "100 folders deep"),
    ):
        with step(capped, name):
            answer = capped.http.request(method, route, content=body, headers=JSON)
            assert (answer.status_code, said in answer.text) == (status, True), answer.text
    with step(capped, "deep tags"):
        form = {"files": {"file": ("a.md", b"a")}, "data": {"tags": "[" * 100_000}}
        assert "tags" in capped.http.post("/api/knowledge/sources/upload", **form).text
    assert not (capped.folder / "a.md").exists()


def test_json_at_the_limits_and_any_uploaded_file_are_taken(capped):
    text = '[{,"\\' * limits.JSON_VALUES + "\\ud83d 😀"
    body = {"text": text, "base_version": None, "more": [[0] * (limits.JSON_VALUES - 10)]}
    saved = capped.http.put(f"{capped.w}/files/b.txt", content=json.dumps(body), headers=JSON)
    assert ok(saved)["text"] == text
    ok(capped.http.put(f"{capped.w}/raw/deep.bin", content=b"[" * 1000 + b"\0", headers=JSON))


def test_a_head_over_a_limit_is_refused_before_the_rest_is_sent(capped):
    login = f"Host: 127.0.0.1\r\nAuthorization: Bearer {capped.server.token}\r\n"
    upload = f"PUT {capped.w}/raw/a.mp4 HTTP/1.1\r\n{login}Content-Length: {2**40}\r\n\r\n"
    for name, head, status, said in (
        ("a terabyte announced", upload, 413, "over 256 MiB"),
        ("a long address", f"GET /{'a' * 70_000} HTTP/1.1\r\n\r\n", 414, "over 65,535 bytes"),
        ("an endless header", f"GET / HTTP/1.1\r\nA: {'a' * 2 * limits.MIB}", 431, "headers"),
        ("no HTTP", "\0\r\n\r\n", 400, "not valid HTTP"),
    ):
        address = ("127.0.0.1", capped.server.port)
        with step(capped, name), socket.create_connection(address, PATIENCE) as line:
            with suppress(ConnectionError):  # it may hang up first
                line.sendall(head.encode())
            (answer := http.client.HTTPResponse(line)).begin()
            assert answer.status == status and said in json.load(answer)["error"]["message"]


def _filled(unit, before="", after=""):
    return before + unit * (SIZE // len(unit)) + after


SLOW_PAGES = {
    "open comments": _filled("<!--", "a "),
    "open comments in HTML": _filled("<!--", "<div>\n"),
    "open code": _filled("\\``"),
    "a long attribute": _filled("a", "x <a ", ">"),
    "deep brackets": _filled("["),
    "deep quotes": _filled("> "),
    "deep lists": "[[target]]\n" + "".join(f"{'  ' * n}- a\n" for n in range(int(SIZE**0.5))),
    "deep properties": "---\na: " + "[" * 60_000 + "\n---\n",
    "one word": _filled("a"),
    "blank lines": _filled("\n")[: limits.LINKED_LINES - 10],
    "a wide table": "|a" * 1000 + "\n" + "|-" * 1000 + _filled("|a" * 1000 + "\n", "\n"),
}


def test_a_page_made_to_be_slow_is_saved_linked_found_and_edited(capped):
    capped.put("target.md", "")
    for number, (name, text) in enumerate(SLOW_PAGES.items()):
        path, text = f"slow{number}.md", f"{text}\n\n# End\n\n[[target]] marker{number}\n"
        with step(capped, name):
            ok(capped.http.put(f"{capped.w}/files/{path}", json={"text": text}))
            linking = ok(capped.http.get(f"{capped.w}/backlinks", params={"path": "target.md"}))
            assert path in [link["path"] for link in linking]
            until(lambda: capped.found(f"marker{number}") == [path])  # noqa: B023
            edit = use("edit_file", path=path, old_text=f"marker{number}", new_text="changed")
            assert capped.chat(mode="write").run(edit)["changes"]


def _zip_bomb():
    """A Word file whose text unpacks to more than the reader's memory."""
    packed, sound = io.BytesIO(), zipfile.ZipFile(io.BytesIO(word("a")))
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as bomb:
        for name in sound.namelist():
            with bomb.open(name, "w") as part:
                is_text, most = name == "word/document.xml", limits.EXTRACTION_BYTES // limits.MIB
                part.writelines(repeat(b" " * limits.MIB, most) if is_text else [sound.read(name)])
    return packed.getvalue()


def test_a_file_made_to_be_costly_is_named_and_stops_nothing(capped):
    laughs = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(30))
    for name, heading in (("deep", "name: " + "[" * 1000), ("laughs", f"a0: &a0 x\n{laughs}")):
        capped.put(f".agents/skills/{name}/SKILL.md", f"---\n{heading}\n---\n")
    with step(capped, "deep and self-repeating YAML"):
        listed = capped.http.get(f"{capped.w}/skills").text
        assert "skill_yaml" in listed and "skill_name" in listed
    with step(capped, "deep settings"):
        capped.put(".obsidian/app.json", "[" * SIZE)
        assert ok(capped.http.get(f"{capped.w}/attachments")) == {"folder": "./assets"}
    files = {"deep.ipynb": ("[" * SIZE, "damaged")}
    files |= {"bomb.docx": (_zip_bomb(), "MiB of memory")} if AT_LENGTH else {}
    for path, (content, said) in files.items():
        with step(capped, path):
            capped.put(path, content)
            assert said in capped.http.get(f"{capped.w}/text/{path}").text


def test_a_reply_made_to_be_costly_fails_its_call_or_its_run(capped):
    chat = capped.chat(mode="write")
    with step(capped, "deep arguments"):
        receipt = chat.run(use_all(("write_file", '{"text": ' + "[" * SIZE + "]" * SIZE + "}")))
        assert receipt["status"] == "complete" and "JSON" in chat.results[0]
    if AT_LENGTH:
        with step(capped, "an endless reply"):
            lines = [b"a" * limits.MIB] * (limits.PROVIDER_REPLY_BYTES // limits.MIB + 1)
            assert "over 256 MiB" in chat.run(raw(*lines))["error"]["message"]
