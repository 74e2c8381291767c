"""From a provider's bytes to a reply."""

import asyncio
import json
from dataclasses import asdict

import pytest
from fuzz.strategies import cut_up, damaged, made_of, one_in
from hypothesis import example, given
from hypothesis import strategies as st

from mnote.gateway.assembly import ReplyAssembly
from mnote.gateway.failures import ProviderFailed
from mnote.gateway.messages import ReasoningDelta, TextDelta
from mnote.gateway.presets import OPENAI
from mnote.gateway.provider import Provider
from mnote.gateway.sse import event_data
from mnote.gateway.transport import _add
from support.model import delta

PROVIDER = Provider(OPENAI, "http://127.0.0.1/v1", "model")
WORDS = made_of("a", " ", "\n", "😀", "中", "}", "{", '"', "\\", "\u2028", "<", "data:")
TAGGED = made_of("<think>", "</think>", "<thought>", "</thought>", "<", "</th", "a", " ", "\n")


def events_in(pieces):
    async def stream():
        for piece in pieces:
            yield piece

    async def read():
        return [data async for data in event_data(stream())]

    return asyncio.run(read())


def assembled(chunks):
    """The reply, once what was shown on the way is seen to add up to it."""
    assembly = ReplyAssembly(PROVIDER, set())
    shown = [d for chunk in chunks for d in _add(PROVIDER, assembly, json.dumps(chunk).encode())]
    *last, reply = assembly.finish()
    for kind, whole in ((TextDelta, reply.text), (ReasoningDelta, reply.reasoning)):
        assert "".join(d.text for d in [*shown, *last] if isinstance(d, kind)) == whole
    return reply


def in_utf16_pieces(data, text):
    """As a server written in JavaScript cuts it, through the middle of an emoji too."""
    units = memoryview(text.encode("utf-16-le")).cast("H").tolist()
    return ["".join(map(chr, piece)) for piece in data.draw(cut_up(units))]


@one_in(3)
@given(st.data(), made_of(b"data:", b"\n", b"\r", b" ", b"a", b":", b"\xef\xbb\xbf", most=20))
def test_any_bytes_give_the_same_events_however_they_arrive(data, sent):
    assert events_in(data.draw(cut_up(sent))) == events_in([sent])


@one_in(3)
@given(st.data(), st.lists(WORDS), st.sampled_from(["\n", "\r\n", "\r"]), st.booleans())
def test_events_come_out_as_they_went_in(data, texts, end, has_bom):
    sent = "\ufeff" * has_bom
    for text in texts:
        lines = json.dumps([text], indent=0, ensure_ascii=False).split("\n")
        sent += "".join(f"data: {line}{end}" for line in lines)
        sent += data.draw(st.sampled_from(["", f": ping{end}", f"id: 1{end}"])) + end
    events = events_in(data.draw(cut_up(sent.encode())))
    assert [json.loads(event)[0] for event in events] == texts


@one_in(3)
@given(st.data(), TAGGED)
def test_think_tags_give_the_same_however_they_are_cut(data, text):
    pieces = (delta(content=piece) for piece in data.draw(cut_up(text)))
    reply = assembled([*pieces, delta("stop")])
    assert reply == assembled([delta("stop", content=text)])
    if text.strip() and not text.lstrip().startswith(("<think>", "<thought>")):
        assert (reply.text, reply.reasoning) == (text, "")


@one_in(3)
@given(
    st.data(),
    WORDS,
    WORDS.map("A{}".format),
    st.lists(st.tuples(st.sampled_from(["read", "edit"]), WORDS), max_size=4),
    st.sampled_from(["its own", "always 0", "none"]),
    st.sampled_from(["first", "always", "none"]),
)
def test_a_reply_comes_out_as_it_went_in(data, reasoning, text, calls, index, ids):
    calls = [(name, json.dumps({"text": words}, ensure_ascii=False)) for name, words in calls]
    chunks = [delta(reasoning_content=piece) for piece in in_utf16_pieces(data, reasoning)]
    chunks += [delta(content=piece) for piece in in_utf16_pieces(data, text)]
    for number, (name, arguments) in enumerate(calls):
        for at, piece in enumerate(in_utf16_pieces(data, arguments)):
            fragment = {
                "index": {"its own": number, "always 0": 0}.get(index),
                "id": f"c{number}" if ids == "always" or (ids == "first" and not at) else None,
                "function": {"name": None if at else name, "arguments": piece},
            }
            chunks.append(delta(tool_calls=[fragment]))
    reply = assembled([*chunks, delta("stop")])
    assert (reply.reasoning, reply.text) == (reasoning, text)
    assert [(call.name, call.arguments) for call in reply.calls] == calls
    assert len({call.id for call in reply.calls} - {""}) == len(calls)
    with pytest.raises(ProviderFailed, match="broke off"):
        assembled(chunks[: data.draw(st.integers(0, len(chunks)))])


_USAGE = {"prompt_tokens": 9, "completion_tokens": 2, "cost": 0.1}
_CALL = {"index": 0, "id": "c", "function": {"name": "read", "arguments": "{}"}}
_STREAM = [
    delta(reasoning_details=[{"type": "reasoning.text", "text": "a", "index": 0}] * 2),
    delta(reasoning="b", content=[{"text": "c"}], extra_content={"a": "b"}),
    delta(content="d", tool_calls=[_CALL]),
    delta("stop") | {"usage": _USAGE | {"prompt_tokens_details": {"cached_tokens": 1}}},
]


@one_in(3)
@given(damaged(_STREAM))
@example([delta("stop") | {"usage": {"prompt_tokens": 1e999, "cost": 10**400}}])
@example([delta("stop") | {"usage": {"prompt_tokens": 2**63, "completion_tokens": -1}}])
@example([delta("stop", tool_calls=[{"id": "\ud83d", "function": {"name": "\ud83d"}}])])
@example([{"error": {"message": "\ud83d"}}])
def test_a_misshapen_stream_is_a_providers_failure_or_a_reply_that_can_be_stored(chunks):
    try:
        reply = assembled(chunks)
    except ProviderFailed as failure:
        assert failure.message.encode()
        return
    shown = [reply.text, reply.reasoning, *(c.id + c.name + c.arguments for c in reply.calls)]
    assert json.dumps(shown, ensure_ascii=False).encode()
    assert all(0 <= (count or 0) < 2**31 for count in asdict(reply.usage).values())
