"""What Pi, an ACP agent and an MCP client send."""

import asyncio
import json
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from fuzz.pipes import Pipes, lines
from fuzz.strategies import ANY_JSON, cut_up, damaged, made_of, one_in
from hypothesis import example, given
from hypothesis import strategies as st

from mnote import limits
from mnote.cli import mcp as mcp_command
from mnote.errors import MNoteError
from mnote.gateway.messages import ToolResult, ToolSpec, Usage
from mnote.runtimes import mcp_wire
from mnote.runtimes.acp.connection import AgentProcess
from mnote.runtimes.acp.follower import Follower
from mnote.runtimes.child import RuntimeFailed
from mnote.runtimes.hosted.pi.rpc import Rpc
from support.server import PATIENCE

WORDS = made_of("a", "\n", "\r", "\u2028", "😀", '"', "}")
NOISE = st.sampled_from([b"", b"\r", b"\xff", b"[1]", b"{", b"Warning"])
TOO_DEEP = b"[" * 5000 + b"\n"


@pytest.fixture(autouse=True)
def _no_wait_for_a_death(monkeypatch):
    monkeypatch.setattr(limits, "RUNTIME_DEATH_SECONDS", 0)


def assert_storable(*values):
    assert json.dumps(values, ensure_ascii=False, default=asdict).encode()


def with_noise(data, messages):
    written = (json.dumps(each, ensure_ascii=False).encode() for each in messages)
    return data.draw(cut_up(b"".join(data.draw(NOISE) + b"\n" + each + b"\n" for each in written)))


class Host:
    def __init__(self):
        self.told = []
        self.tell = self.hear = self.told.append

    async def ask(self, question, options, seconds):
        assert seconds is None or 0 < seconds < 2**31
        self.told.append([question, options])
        return "Yes"

    async def call(self, name, arguments):
        assert isinstance(name, str) and isinstance(arguments, dict)
        return ToolResult("", "Done.")


def pi_prompt(printed, host):
    """`printed` follows its reply. Gives the events, up to the one that is the last."""
    events = []

    def answer(request):
        reply = {"type": "response", "id": request.get("id"), "success": True}
        return [lines(reply), *printed, lines({"last": 1})] * (request["type"] == "prompt")

    def is_last(event):
        events.append(event)
        return "last" in event

    async def prompt():
        await Rpc("Pi", Pipes(answer).child).command({"type": "prompt"}, PATIENCE, host, is_last)

    asyncio.run(prompt())
    return events[1:-1]


@one_in(3)
@given(st.data(), st.lists(WORDS, max_size=4))
def test_pis_events_arrive_whole_however_they_are_cut_and_whatever_lies_between(data, texts):
    events = [{"type": "message_update", "text": text} for text in texts]
    assert pi_prompt([TOO_DEEP, b"9" * 5000 + b"\n", *with_noise(data, events)], Host()) == events


_DIALOG = {"type": "extension_ui_request", "id": "1", "title": "A"}
_PI_SAYS = [
    _DIALOG | {"method": "select", "options": ["Yes", "No"], "timeout": 1000},
    _DIALOG | {"method": "notify", "message": "B", "notifyType": "info"},
    _DIALOG | {"method": "input", "title": "mnote-call", "call": '{"name": "a", "arguments": {}}'},
    {"type": "extension_error", "error": "C"},
    {"type": "error", "message": "D"},
]


@one_in(3)
@given(damaged(_PI_SAYS))
def test_a_misshapen_event_of_pis_is_passed_over_or_fails_with_a_sentence(events):
    host = Host()
    try:
        pi_prompt([lines(*events)], host)
    except RuntimeFailed as failure:
        host.told.append(failure.message)
    assert_storable(host.told)


@pytest.mark.parametrize(
    ("printed", "said"),
    [
        (lambda asked: lines({"type": "response", "id": asked["id"]}), "refused the command"),
        (lambda _: b"a" * (limits.MIB + 1), "a line of over 1 MiB"),
    ],
)
def test_a_reply_of_pis_that_cannot_be_read_fails_with_a_sentence(monkeypatch, printed, said):
    monkeypatch.setattr(limits, "RUNTIME_LINE_BYTES", limits.MIB)

    async def ask():
        pipes = Pipes(lambda asked: [printed(asked)])
        await Rpc("Pi", pipes.child).command({"type": "get_state"}, PATIENCE)

    with pytest.raises(RuntimeFailed, match=said):
        asyncio.run(ask())


def acp_prompt(offered, printed):
    """One session and one prompt. Gives all that the host was told."""
    turn = Host()

    async def confirm(action):
        turn.told.append(action)

    async def call(tool_call, work):
        text = ""
        with suppress(MNoteError):
            text = await work(SimpleNamespace(mode="write", confirm=confirm))
        return ToolResult(tool_call.id, text)

    def answer(request):
        results = {"session/new": offered, "session/prompt": {}}
        if request.get("method") not in results:
            return []
        reply = lines({"jsonrpc": "2.0", "id": request["id"], "result": results[request["method"]]})
        return [*printed * (request["method"] == "session/prompt"), reply]

    async def prompt():
        process, turn.call = AgentProcess("Agent", Pipes(answer).child, Path("/copy"), []), call
        try:
            session = await process.new_session()
            session.events = asyncio.Queue()
            await process.ask("session/prompt", {}, PATIENCE)
            session.events.put_nowait(None)
            follower = Follower(turn, session.events, Path("/copy"), confined=False)
            await follower.follow()
            await follower.conclude(Usage())
            return follower.messages, session.options, turn.told
        finally:
            await process.close()

    return asyncio.run(prompt())


def update(kind, /, **fields):
    params = {"sessionId": "one", "update": {"sessionUpdate": kind, **fields}}
    return {"jsonrpc": "2.0", "method": "session/update", "params": params}


@one_in(3)
@given(st.data(), st.lists(WORDS, max_size=4))
def test_an_agents_words_arrive_whole_however_they_are_cut_and_whatever_lies_between(data, texts):
    updates = [update("agent_message_chunk", content={"text": text}) for text in texts]
    [reply], *_ = acp_prompt({"sessionId": "one"}, with_noise(data, updates))
    assert reply.text == "".join(texts)


def test_a_line_that_ends_an_agents_connection_fails_with_a_sentence():
    with pytest.raises(RuntimeFailed, match="connection to Agent broke"):
        acp_prompt({"sessionId": "one"}, [TOO_DEEP])


def test_an_agents_endless_line_is_not_read_to_its_end(monkeypatch):
    monkeypatch.setattr(limits, "RUNTIME_LINE_BYTES", limits.MIB)
    with pytest.raises(RuntimeFailed, match="Agent sent a line of over 1 MiB"):
        acp_prompt({"sessionId": "one"}, [b"a" * limits.MIB] * 3)


_CHOICES = [{"value": "a", "name": "A"}, {"options": [{"value": "b", "name": "B"}]}]
_OPTION = {"id": "m", "name": "M", "type": "select", "currentValue": "a", "options": _CHOICES}
_MODES = {"currentModeId": "a", "availableModes": [{"id": "a", "name": "A"}]}
_ASKING = {
    "sessionId": "one",
    "toolCall": {"toolCallId": "c", "kind": "execute", "rawInput": {"command": "ls"}},
    "options": [{"optionId": "yes", "kind": "allow_once"}],
}
_OUTPUT = {"content": {"text": "b"}}
_AGENT_SAYS = [
    update("agent_message_chunk", content={"text": "a"})["params"],
    update("current_mode_update", currentModeId="a")["params"],
    _ASKING,
    update("tool_call", toolCallId="c", status="completed", content=[_OUTPUT])["params"],
]


@one_in(3)
@given(
    damaged([{"sessionId": "one", "configOptions": [_OPTION]}])
    | damaged([{"sessionId": "one", "modes": _MODES}])
)
def test_an_agents_misshapen_options_are_left_out_or_fail_with_a_sentence(offered):
    with suppress(RuntimeFailed):
        _, options, _ = acp_prompt(offered[0] if offered else None, [])
        assert_storable(options)
        for option in options:
            named = [part for choice in option.choices for part in (choice.value, choice.name)]
            assert all(isinstance(part, str) for part in [option.id, option.name, *named])


@one_in(3)
@given(damaged(_AGENT_SAYS))
def test_an_agents_misshapen_update_does_not_break_the_run(said):
    asks = {"jsonrpc": "2.0", "id": "p", "method": "session/request_permission"}
    tells = {"jsonrpc": "2.0", "method": "session/update"}
    messages = [(asks if "'toolCall'" in str(each) else tells) | {"params": each} for each in said]
    assert_storable(acp_prompt({"sessionId": "one", "modes": _MODES}, [lines(*messages)]))


_MCP_ASKS = [
    {"id": 1, "method": "initialize", "params": {"protocolVersion": "2025-06-18"}},
    {"id": 1, "method": "tools/call", "params": {"name": "a", "arguments": {"b": 1}}},
    {"id": 1, "method": "tools/list"},
]


@one_in(3)
@given(st.sampled_from(_MCP_ASKS).flatmap(damaged), ANY_JSON)
def test_every_mcp_request_gets_a_result_or_an_error_under_its_own_id(message, own_id):
    async def tools():
        return [ToolSpec("a", "A", {})]

    answer = asyncio.run(mcp_wire.answer(message | {"id": own_id}, tools, Host().call))
    assert answer["id"] is own_id and ("result" in answer) != ("error" in answer)


@one_in(3)
@given(NOISE | ANY_JSON.map(lines) | damaged(_MCP_ASKS[0]).map(lines))
@example(b'[["id", 1]]')
@example(TOO_DEEP)
def test_the_mcp_command_answers_every_line_but_a_notification(line):
    server = httpx.MockTransport(lambda _: httpx.Response(200, json={"result": {}}))
    answer = mcp_command._answer(httpx.Client(transport=server, base_url="http://127.0.0.1"), line)
    if line.startswith(b"{") and line.endswith(b"}\n"):
        assert answer == ({"result": {}} if "id" in json.loads(line) else None)
    else:
        assert answer["error"]["code"] == -32700
