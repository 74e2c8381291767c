"""What is sent back to a provider."""

import re
from dataclasses import replace
from types import SimpleNamespace

import pytest
from pydantic import TypeAdapter

from mnote.gateway.messages import Reply, ToolCall, ToolResult, ToolSpec, UserMessage
from mnote.gateway.presets import LOCAL
from support.model import delta, raw, refuse, say

GO = UserMessage("Go")
SIGNATURE = {"google": {"thought_signature": "c2ln"}}
SIGNED_CALL = {"id": "1", "function": {"name": "read"}, "extra_content": SIGNATURE}
SIGNED = raw(delta(reasoning_content="Look."), delta("stop", tool_calls=[SIGNED_CALL]))


def send_back(caller, model, reply, /, **fields):
    """Stores the reply as JSON, as a restart would, and returns how it goes out again."""
    stored = TypeAdapter(Reply)
    reply = stored.validate_json(stored.dump_json(reply))
    caller.ask(GO, reply, *(ToolResult(call.id, "ok") for call in reply.calls), **fields)
    return model.requests[-1]["messages"][2]


def test_reasoning_and_signatures_go_back_after_a_restart(caller, model, start):
    model.script(SIGNED)
    sent = send_back(start(), model, caller.ask())
    assert sent["reasoning_content"] == "Look."
    assert sent["tool_calls"][0]["extra_content"] == SIGNATURE


def test_they_go_to_no_other_provider(caller, model, other_model):
    model.script(SIGNED)
    reply = caller.ask()
    sent = send_back(caller.choose(other_model.url), other_model, reply)
    assert set(sent) == {"role", "content", "tool_calls"}
    assert set(sent["tool_calls"][0]) == {"id", "type", "function"}


def test_a_router_gets_whole_blocks_back_for_the_same_model_only(caller, model):
    caller.choose(model.url, preset="openrouter")
    text = {"type": "reasoning.text", "index": 0}
    sealed = {"type": "reasoning.encrypted", "index": 1, "data": "xyz"}
    pieces = [{**text, "text": "Lo"}, {**text, "text": "ok."}, {**text, "signature": "s"}, sealed]
    chunks = [delta(reasoning=p.get("text"), reasoning_details=[p]) for p in pieces]
    model.script(raw(*chunks, delta("stop", content="Hi")))
    reply = caller.ask()
    blocks = [{**text, "text": "Look.", "signature": "s"}, sealed]
    assert send_back(caller, model, reply)["reasoning_details"] == blocks
    assert "reasoning_details" not in send_back(caller, model, reply, model="another")


def test_providers_that_demand_their_fields_get_them_on_foreign_replies(caller, model):
    reply = Reply(calls=(ToolCall("1", "read", "{}"), ToolCall("2", "read", "{}")))
    sent = send_back(caller.choose(model.url, preset="deepseek"), model, reply)
    assert sent["reasoning_content"] == ""
    first, second = send_back(caller.choose(model.url, preset="gemini"), model, reply)["tool_calls"]
    assert first["extra_content"]["google"]["thought_signature"].startswith("skip_")
    assert "extra_content" not in second


@pytest.mark.parametrize("written", ['{"a": "hal', "", "[1]", '{"a": NaN}', '{"a": "\\ud83d"}'])
def test_bad_arguments_do_not_spoil_later_requests(caller, model, written):
    sent = send_back(caller, model, Reply(calls=(ToolCall("1", "", written),)))
    assert sent["tool_calls"][0]["function"] == {"name": "unnamed", "arguments": "{}"}


def test_an_empty_reply_is_reported_and_then_left_out(caller, model):
    model.script(say("\n", reasoning="Hm."))
    reply = caller.ask()
    assert "without an answer" in caller.shown()[0]
    caller.ask(GO, reply, UserMessage("Well?"))
    assert model.requests[-1]["messages"][1:] == [{"role": "user", "content": "Go\n\nWell?"}]


def test_a_server_that_refuses_the_usage_option_is_not_asked_again(caller, model):
    model.script(refuse(400, "Unknown field: stream_options"))
    assert [caller.ask().text, caller.ask().text] == ["Done.", "Done."]
    assert ["stream_options" in request for request in model.requests] == [True, False, False]


@pytest.mark.parametrize(
    "first", [refuse(400, "Unsupported value: temperature"), say("Hi", reasoning="Hm.")]
)
def test_a_local_model_gets_a_low_temperature_until_it_refuses_or_reasons(caller, model, first):
    tools = [ToolSpec("read", "Reads.", {"type": "object"})]
    caller.ask()
    model.script(first)
    caller.ask(tools=tools)
    caller.ask(tools=tools)
    sent = [request.get("temperature") for request in model.requests]
    assert sent[:2] == [None, 0.1] and set(sent[2:]) == {None}


def test_the_model_that_mnote_runs_gets_the_low_temperature_too(caller, model, monkeypatch):
    def stream(provider, window, send):
        return send(replace(provider, base_url=model.url))

    monkeypatch.setattr(caller.gateway, "_local", lambda: SimpleNamespace(stream=stream))
    caller.choose(LOCAL.base_url, preset=LOCAL.id)
    caller.ask(tools=[ToolSpec("read", "Reads.", {"type": "object"})])
    assert model.requests[0].get("temperature") == 0.1


@pytest.mark.parametrize("text", ["plain words here " * 2000, "适者生存" * 3000], ids=["en", "zh"])
def test_a_window_that_cuts_the_conversation_is_reported_once_a_message(caller, model, text):
    caller.choose(model.url, preset="ollama")
    cut = raw(delta("stop", tool_calls=[SIGNED_CALL]), {"usage": {"prompt_tokens": 2048}})
    model.script(cut, cut)
    reply = caller.ask(UserMessage(text))
    (warning,) = caller.shown()
    assert "2,048" in warning and "OLLAMA_CONTEXT_LENGTH" in warning
    caller.ask(UserMessage(text), reply, ToolResult("1", "ok"))
    assert not caller.shown()
    caller.ask(UserMessage(text))  # this time it reports all that it was sent
    assert not caller.shown()


@pytest.mark.parametrize("call_id", ["functions.read:0", "fc_" + "0" * 50])
def test_a_past_call_is_spelled_so_that_any_provider_takes_it(caller, model, other_model, call_id):
    call = {"id": call_id, "function": {"name": "read.file<|channel|>" + "x" * 70}}
    model.script(raw(delta("stop", tool_calls=[call])))
    reply = caller.ask()
    assert send_back(caller, model, reply)["tool_calls"][0]["id"] == call_id
    [sent] = send_back(caller.choose(other_model.url), other_model, reply)["tool_calls"]
    assert re.fullmatch(r"\w{1,40}", sent["id"])
    assert re.fullmatch(r"read_file\w{55}", sent["function"]["name"])
    assert other_model.requests[-1]["messages"][3]["tool_call_id"] == sent["id"]


def test_deepseek_has_its_own_switch_for_no_thinking(caller, model):
    caller.choose(model.url, preset="deepseek")
    for level in ("none", "high"):
        caller.ask(thinking=level)
    sent = [(asked.get("thinking"), asked.get("reasoning_effort")) for asked in model.requests]
    assert sent == [({"type": "disabled"}, None), (None, "high")]
