"""The ways in which providers really stream a reply."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mnote import limits
from mnote.errors import TooLarge
from mnote.gateway.messages import (
    Discarded,
    ReasoningDelta,
    Reply,
    TextDelta,
    ToolCall,
    ToolResult,
    Usage,
    UserMessage,
)
from mnote.gateway.thinking import ThinkTags
from support.model import DONE, delta, raw, say, use_all, whole

A, B = '{"path": "a.md"}', '{"path": "b.md"}'


def part(arguments="", name=None, **fields):
    return delta(tool_calls=[{**fields, "function": {"name": name, "arguments": arguments}}])


DIALECTS = {
    "no index": [part(A, "read", id="1"), part(B, "read", id="2")],
    "all index 0": [part(A, "read", id="1", index=0), part(B, "read", id="2", index=0)],
    "no index and no id": [part(A, "read"), part(B[:5], "read"), part(B[5:])],
    "all index 0 and no id": [
        *(part("", "read", index=0), part(A, index=0)),
        *(part("", "read", index=0), part(B, index=0)),
    ],
    "one id for both": [part(A, "read", id="1", index=0), part(B, "read", id="1", index=0)],
    "interleaved without ids": [
        *(part(A[:5], "read", index=0), part(B[:5], "read", index=1)),
        *(part(A[5:], index=0), part(B[5:], index=1)),
    ],
    "interleaved by id": [
        *(part(A[:5], "read", id="1"), part(B[:5], "read", id="2")),
        *(part(A[5:], id="1"), part(B[5:], id="2")),
    ],
    "name in every fragment": [
        *(part(piece, "read", id="1", index=0) for piece in (A[:5], A[5:], "")),
        *(part(piece, "read", id="2", index=1) for piece in (B[:5], B[5:])),
    ],
    "a new id in every fragment": [
        *(part(A[:5], "read", id="1", index=0), part(A[5:], id="2", index=0)),
        part(B, "read", id="3", index=1),
    ],
    "arguments as an object": [part(json.loads(text), "read") for text in (A, B)],
}


@pytest.mark.parametrize("dialect", DIALECTS)
def test_each_call_is_its_own_even_when_the_reply_ends_with_stop(caller, model, dialect):
    model.script(raw(*DIALECTS[dialect], delta("stop")))
    calls = caller.ask().calls
    assert [(call.name, call.arguments) for call in calls] == [("read", A), ("read", B)]
    assert len({call.id for call in calls} - {""}) == 2


def test_an_id_from_an_earlier_reply_is_not_used_again(caller, model):
    model.script(raw(part(A, "read", id="0"), part(B, "read", id="new"), delta("tool_calls")))
    earlier = Reply(calls=(ToolCall("0", "read", A),))
    first, second = caller.ask(UserMessage("Go"), earlier, ToolResult("0", "ok")).calls
    assert first.id not in ("", "0")
    assert second.id == "new"


def test_cut_arguments_are_not_repaired(caller, model):
    model.script(use_all(("write_file", '{"path": "a.md", "text": "hal')))
    assert caller.ask().calls[0].arguments == '{"path": "a.md", "text": "hal'


def test_text_is_streamed_then_given_whole_over_one_connection(caller, model):
    model.script(say("One ", "two"))
    assert caller.ask().text == "One two"
    assert caller.events[:-1] == [TextDelta("One "), TextDelta("two")]
    caller.ask()
    assert model.connections == 1


@pytest.mark.parametrize(
    "cached", [{"prompt_tokens_details": {"cached_tokens": 7}}, {"prompt_cache_hit_tokens": 7}]
)
def test_usage_is_asked_for_and_read(caller, model, cached):
    usage = {"prompt_tokens": 20, "completion_tokens": 3, **cached}
    model.script(raw(delta("stop", content="Hi"), {"choices": [], "usage": usage}, DONE))
    assert caller.ask().usage == Usage(20, 3, 7)
    assert model.requests[0]["stream_options"] == {"include_usage": True}


HALF = delta(content="Half")
CUTS = {
    "closed": raw(HALF),
    "dropped": raw(HALF, drop=True),
    "done with no finish reason": raw(HALF, part(A, "read"), DONE),
    "a broken chunk": raw(HALF, b'data: {"choices": [{"del\n\n', delta("stop")),
    "a misshapen chunk": raw(HALF, {"choices": [{"delta": {"content": 5}}]}, delta("stop")),
    "an error in the stream": raw(HALF, {"error": {"code": 502, "message": "Upstream gone"}}),
    "out of resources": raw(HALF, delta("insufficient_system_resource")),
}


@pytest.mark.parametrize("cut", CUTS)
def test_a_cut_reply_is_discarded_and_asked_for_again(caller, model, cut):
    model.script(CUTS[cut], say("Whole."))
    reply = caller.ask()
    assert (reply.text, reply.calls) == ("Whole.", ())
    assert caller.events[:2] == [TextDelta("Half"), Discarded()]


@pytest.mark.parametrize(
    ("finish", "code"),
    [("length", "reply_too_long"), ("content_filter", "reply_filtered"), (None, "reply_cut")],
)
def test_an_unfinished_reply_is_never_given(caller, model, finish, code):
    model.script(*[raw(HALF, part(A, "delete_file"), delta(finish), DONE)] * 4)
    assert caller.failure().code == code
    assert not caller.shown(Reply)


def test_a_finished_reply_counts_however_the_connection_ends(caller, model, monkeypatch):
    monkeypatch.setattr(limits, "PROVIDER_CLOSE_SECONDS", 0.01)
    last = delta("stop", content="Hi")
    model.script(raw(last, drop=True), raw(last, DONE, model.until_hung_up))
    assert [caller.ask().text, caller.ask().text] == ["Hi", "Hi"]


def test_bytes_may_be_split_anywhere_and_text_may_hold_any_separator(caller, model):
    text = "汉\u2028字\x85😀"
    event = json.dumps(delta("stop", content=text), ensure_ascii=False)
    stream = f": wait\r\n\r\nevent: chunk\r\ndata:{event}\r\n\r\n".encode()
    model.script(raw(*(bytes([byte]) for byte in stream)))
    assert caller.ask().text == text


def test_an_emoji_split_between_chunks_is_whole(caller, model):
    call = (part('{"a": "\ud83d', "read", index=0), part('\ude00"}', index=0))
    model.script(raw(delta(content="a\ud83d"), delta(content="\ude00"), *call, delta("stop")))
    assert caller.ask().calls[0].arguments == '{"a": "😀"}'
    assert caller.shown(TextDelta) == ["a", "😀"]


@pytest.mark.parametrize("status", [None, 200, 400])
def test_a_reply_over_the_limit_is_stopped_streamed_or_not(caller, model, monkeypatch, status):
    monkeypatch.setattr(limits, "PROVIDER_REPLY_BYTES", limits.MIB)
    too_much = b"a" * (limits.MIB + 1)
    model.script(whole(too_much, status=status) if status else raw(too_much))
    with pytest.raises(TooLarge, match="over 1 MiB"):
        caller.ask()


def test_a_server_that_cannot_stream(caller, model):
    model.script(whole({"choices": [{"message": {"content": "Hi"}, "finish_reason": "stop"}]}))
    assert caller.ask().text == "Hi"


@pytest.mark.parametrize(
    "chunks",
    [
        [delta(reasoning_content="Hm.")],
        [delta(reasoning="Hm.")],
        [delta(reasoning="Hm.", reasoning_content="Hm.")],
        [delta(reasoning_details=[{"type": "reasoning.text", "text": "Hm."}])],
        [delta(content=piece) for piece in ("<thi", "nk>Hm.</th", "ink>\n\n")],
    ],
)
def test_reasoning_is_kept_out_of_the_answer(caller, model, chunks):
    model.script(raw(*chunks, delta("stop", content="Yes.")))
    reply = caller.ask()
    assert (reply.reasoning, reply.text) == ("Hm.", "Yes.")
    assert (caller.shown(ReasoningDelta), caller.shown(TextDelta)) == (["Hm."], ["Yes."])


@given(
    st.sampled_from(
        [
            ("\n<think>a < b </thin </think>\n\nUse <think>.", "a < b </thin ", "Use <think>."),
            ("The tag <think>x</think> stays", "", "The tag <think>x</think> stays"),
            ("<thought>never closed </", "never closed </", ""),
            ("    indented", "", "    indented"),
            ("<th", "", "<th"),
        ]
    ),
    st.sets(st.integers(0, 50)),
)
def test_think_tags_give_the_same_wherever_the_stream_splits(case, cuts):
    (written, reasoning, answer), tags = case, ThinkTags()
    edges = [0, *sorted(cuts), len(written) + 50]
    pieces = [written[edges[at] : edges[at + 1]] for at in range(len(edges) - 1)]
    deltas = [*(delta for piece in pieces for delta in tags.feed(piece)), *tags.finish()]
    assert "".join(d.text for d in deltas if isinstance(d, ReasoningDelta)) == reasoning
    assert "".join(d.text for d in deltas if isinstance(d, TextDelta)) == answer
