"""Refusals, retries, silence, cancelling and proxies."""

import asyncio
import email.utils
import socket
import subprocess
import sys
import threading
import time
import traceback

import pytest

from mnote import limits
from mnote.gateway.messages import Discarded, TextDelta
from mnote.gateway.provider import Provider
from mnote.gateway.retries import retry_after
from support.model import raw, refuse, say, whole

KEY = "sk-test-0123456789"
HTML = {"Content-Type": "text/html"}
GEMINI_KEY = [{"error": {"code": 400, "message": "API key not valid. Please pass a valid one."}}]
REFUSALS = [
    (refuse(401, "Incorrect API key provided"), "bad_key", "Settings"),
    (whole(GEMINI_KEY, status=400), "bad_key", "Settings"),
    (refuse(402, "Insufficient Balance"), "no_credit", "Add credit"),
    (refuse(429, "Over your quota", code="insufficient_quota"), "no_credit", "Add credit"),
    (refuse(404, "No such thing", code="model_not_found"), "unknown_model", "“scripted”"),
    (refuse(404, "model: scripted", type="not_found_error"), "unknown_model", "Choose"),
    (refuse(400, "Model Not Exist"), "unknown_model", "Choose"),
    (whole({"error": "model 'scripted' not found"}, status=404), "unknown_model", "Choose"),
    (refuse(400, "Too big", code="context_length_exceeded"), "context_overflow", "new conv"),
    (refuse(400, "prompt is too long: 9 tokens > 8"), "context_overflow", "new conv"),
    (refuse(400, metadata={"error_type": "context_length_exceeded"}), "context_overflow", "new"),
    (refuse(500, "Context size has been exceeded."), "context_overflow", "new conv"),
    (raw({"error": {"message": "exceeds the context window"}}), "context_overflow", "new conv"),
    (refuse(400, "This model's maximum prompt length is 8"), "context_overflow", "new conv"),
    (refuse(400, "Please reduce the length of the messages"), "context_overflow", "new conv"),
    (refuse(400, "Range of input length should be [1, 8]"), "context_overflow", "new conv"),
    (refuse(400, "Your request exceeded model token limit: 8"), "context_overflow", "new conv"),
    (refuse(400, "Prompt too long"), "context_overflow", "new conv"),
    (refuse(500, headers={"x-should-retry": "false"}), "provider_unavailable", "in a moment"),
    (refuse(400, "gemma does not support tools"), "no_tools", "another model"),
    (refuse(403, "Not in your region"), "provider_refused", "Not in your region"),
    (whole(b"<html>Lost</html>", status=404, headers=HTML), "not_an_api", "/v1"),
    (whole(b"<html>Welcome</html>", headers=HTML), "not_an_api", "a web page"),
]


@pytest.mark.parametrize(("step", "code", "advice"), REFUSALS)
def test_a_lasting_refusal_says_what_to_do_and_is_not_retried(caller, model, step, code, advice):
    model.script(step)
    failure = caller.failure()
    assert (failure.code, len(model.requests)) == (code, 1)
    assert advice in failure.message and "<html>" not in failure.message


def test_overload_is_retried_visibly(caller, model):
    model.script(refuse(429), refuse(503), say("Here."))
    assert caller.ask().text == "Here."
    limited, failing = caller.shown()
    assert "rate" in limited and "1 of 3" in limited and "503" in failing
    assert Discarded() not in caller.events


@pytest.mark.parametrize(
    ("status", "code", "advice"),
    [(429, "rate_limited", "Wait a little"), (529, "provider_unavailable", "Try again")],
)
def test_retries_end_with_what_to_do(caller, model, status, code, advice):
    model.script(*[refuse(status)] * 5)
    failure = caller.failure()
    assert (failure.code, len(model.requests)) == (code, 4) and advice in failure.message


def test_retry_after_is_obeyed_unless_it_is_long(caller, model, monkeypatch):
    monkeypatch.setattr(limits, "PROVIDER_RETRY_SECONDS", (3600, 3600))
    model.script(*(refuse(429, headers={"Retry-After": wait}) for wait in ("0", "600")))
    assert "wait 10 min" in caller.failure().message
    assert len(model.requests) == 2


def test_retry_after_in_other_forms():
    in_an_hour = email.utils.formatdate(time.time() + 3600, usegmt=True)
    assert 3000 < retry_after({"retry-after": in_an_hour}) <= 3600
    assert [retry_after({"retry-after": v}) for v in ("soon", "nan", "-1")] == [None, None, 0]
    assert retry_after({"retry-after": "2", "retry-after-ms": "1500"}) == 1.5


def test_gemini_names_its_wait_in_the_body(caller, model):
    details = [{"links": []}, {"@type": "google.rpc.RetryInfo", "retryDelay": "599s"}]
    model.script(whole([{"error": {"code": 429, "details": details}}], status=429))
    assert "wait 10 min" in caller.failure().message and len(model.requests) == 1


def test_a_refusal_that_the_provider_calls_passing_is_retried(caller, model):
    in_flight = refuse(402, headers={"Retry-After": "0"})
    model.script(in_flight, refuse(409, headers={"x-should-retry": "true"}), say("Here."))
    assert caller.ask().text == "Here."


def test_a_local_server_that_is_not_running(caller):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        caller.choose(f"http://127.0.0.1:{unused.getsockname()[1]}/v1", preset="ollama")
        failure = caller.failure()
    assert failure.code == "no_connection" and "ollama serve" in failure.message
    assert not caller.events


@pytest.mark.parametrize("status", [400, 401, 503])
def test_the_key_is_in_no_error_notice_or_log(caller, model, caplog, status):
    caplog.set_level("DEBUG")
    caller.choose(model.url, key=KEY)
    model.script(*[refuse(status, f"{'x' * (limits.PROVIDER_ERROR_CHARS - 12)} {KEY}")] * 4)
    told = "".join(traceback.format_exception(caller.failure()))
    told += f"{caller.events} {caplog.text} {caller.settings.current()}"
    assert model.visits[0][2]["authorization"] == f"Bearer {KEY}"
    assert KEY[:9] not in told


def test_a_redirect_is_not_followed(caller, model, other_model):
    moved = {"Location": f"{other_model.url}/chat/completions"}
    model.script(whole(b"", status=307, headers=moved))
    assert caller.failure().code == "not_an_api"
    assert not other_model.visits


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110 (the conditions span threads)
            await asyncio.sleep(0.005)


def test_silence_is_shown_and_never_timed_out(caller, model, monkeypatch):
    monkeypatch.setattr(limits, "PROVIDER_SILENCE_SECONDS", (0.01, 0.02))
    speak = threading.Event()
    model.script(say("At last.").after(speak.wait))

    async def wait():
        asking = asyncio.create_task(caller.collect())
        await until(lambda: len(caller.shown()) >= 3)
        speak.set()
        return await asking

    assert caller.run(wait()).text == "At last."
    assert "silent" in caller.shown()[0] and len(model.requests) == 1
    (client,) = caller.gateway._transport._clients.values()
    assert client.timeout.read is None


@pytest.mark.parametrize("started", [False, True])
def test_cancelling_closes_the_connection(caller, model, started):
    wait = model.until_hung_up
    model.script(say("Half", wait) if started else say("Never").after(wait))

    async def cancel():
        asking = asyncio.create_task(caller.collect())
        await until(lambda: caller.shown(TextDelta) if started else model.requests)
        asking.cancel()
        with pytest.raises(asyncio.CancelledError):
            await asking
        assert len(asyncio.all_tasks()) == 1

    caller.run(cancel())
    assert model.hung_up.wait(30)
    assert caller.ask().text == "Done."


def test_loopback_goes_direct_and_the_rest_through_the_proxy(
    caller, model, other_model, monkeypatch
):
    monkeypatch.setenv("HTTP_PROXY", other_model.url.removesuffix("/v1"))
    caller.ask()
    assert (len(model.visits), len(other_model.visits)) == (1, 0)
    # The same server, now counted as remote, so that the test names no other host.
    monkeypatch.setattr(Provider, "is_loopback", False)
    caller.ask()
    assert len(model.visits) == 1
    assert other_model.visits[0][1] == f"{model.url}/chat/completions"


def test_a_bad_proxy_setting_is_named_without_its_password(caller, model, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", model.url.replace("http://", "ftp://me:hunter2@"))
    assert caller.ask().text == "Done."
    monkeypatch.setattr(Provider, "is_loopback", False)
    failure = caller.failure()
    assert failure.code == "proxy_failed"
    assert "hunter2" not in "".join(traceback.format_exception(failure))


def test_importing_the_gateway_loads_nothing_slow():
    code = "import sys, mnote.gateway.client; print({'httpx', 'keyring'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
