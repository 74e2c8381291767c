"""HTTP to a provider. Importing this is slow, so the gateway does it on first use."""

import asyncio
import json
import re
import socket
import ssl
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, asynccontextmanager
from http.cookiejar import CookieJar, DefaultCookiePolicy
from typing import Any

import anyio
import httpx

from mnote import limits
from mnote.errors import TooLarge
from mnote.gateway import failures
from mnote.gateway.assembly import ReplyAssembly
from mnote.gateway.facts import Facts
from mnote.gateway.messages import StreamEvent
from mnote.gateway.provider import Provider
from mnote.gateway.retries import heed
from mnote.gateway.sse import event_data

# What reading JSON of an unexpected shape raises.
_MISSHAPEN = (ValueError, TypeError, AttributeError, KeyError, RecursionError)


class Transport:
    def __init__(self) -> None:
        """Blocks. Build it on a thread with no event loop."""
        try:
            self._tls = httpx.create_ssl_context()
        except OSError as error:
            raise failures.bad_certificates(error) from None
        self._clients = {True: self._new_client(direct=True)}
        anyio.run(anyio.sleep, 0)  # loads the network backend that the first request would wait for

    async def stream(
        self, provider: Provider, body: bytes, reply: ReplyAssembly
    ) -> AsyncGenerator[StreamEvent | None, None]:
        """One attempt. Yields None for a chunk that has nothing to show."""
        headers = {**_bearer(provider), "Content-Type": "application/json"}
        try:
            async with (
                asyncio.timeout(None) as grace,
                self._open(provider, "POST", "/chat/completions", headers, body) as response,
                aclosing(_payloads(provider, response)) as payloads,
            ):
                async for payload in payloads:
                    if payload != b"[DONE]":
                        for delta in _add(provider, reply, payload) or [None]:
                            yield delta
                    # Reading to the end gets the usage and keeps the connection for the next
                    # call, but a server that never ends its stream must not hold up the reply.
                    if reply.finish_reason or payload == b"[DONE]":
                        now = asyncio.get_running_loop().time()
                        grace.reschedule(now + limits.PROVIDER_CLOSE_SECONDS)
        except TimeoutError:
            pass
        except failures.ProviderFailed as failure:
            if failure.code != "reply_cut" or not reply.finish_reason:
                raise
        for event in reply.finish():
            yield event

    async def models(self, provider: Provider) -> dict[str, Facts]:
        preset, headers = provider.preset, _bearer(provider)
        if preset.models_key_header and provider.key:
            headers = {preset.models_key_header: provider.key}
        headers |= preset.models_headers
        try:
            async with (
                asyncio.timeout(limits.PROVIDER_LIST_SECONDS),
                self._open(provider, "GET", preset.models_path, headers) as response,
            ):
                listed = json.loads(await _whole(response))
            entries = listed if isinstance(listed, list) else listed["data"] or []
            found = {e["id"].removeprefix(preset.model_prefix): Facts.listed_as(e) for e in entries}
        except TimeoutError:
            raise failures.unreachable(provider, "no answer in time", passing=False) from None
        except _MISSHAPEN:
            raise failures.not_an_api(provider, "no list of models") from None
        for_chat = (
            n for n in sorted(found) if not re.search(preset.not_for_chat, n, re.IGNORECASE)
        )
        return {name: found[name] for name in for_chat}

    async def aclose(self) -> None:
        for client in self._clients.values():
            await client.aclose()

    @asynccontextmanager
    async def _open(
        self, provider: Provider, method: str, path: str, headers: dict[str, str], body: bytes = b""
    ) -> AsyncIterator[httpx.Response]:
        """Failures are raised `from None`, since the library's own can quote a header."""
        client, url = self._client(provider), provider.base_url + path
        try:
            async with client.stream(method, url, headers=headers, content=body) as response:
                if not response.is_success:
                    said = await _body(response)
                    failure = failures.refusal(provider, response.status_code, said)
                    raise heed(failure, response.headers, said)
                yield response
        except httpx.ProxyError:
            raise failures.bad_proxy() from None
        except (httpx.ConnectError, httpx.ConnectTimeout, ssl.SSLError) as error:
            raise _connection_failure(provider, error) from None
        except (httpx.InvalidURL, UnicodeError):
            raise failures.unreachable(provider, "not a valid address", passing=False) from None
        except httpx.HTTPError:
            raise failures.cut_off(provider) from None

    def _client(self, provider: Provider) -> httpx.AsyncClient:
        direct = provider.is_loopback
        if direct not in self._clients:
            try:
                self._clients[direct] = self._new_client(direct=direct)
            except (ValueError, httpx.InvalidURL):
                raise failures.bad_proxy() from None
        return self._clients[direct]

    def _new_client(self, *, direct: bool) -> httpx.AsyncClient:
        """Redirects are not followed and cookies not kept: a key goes to its own address only."""
        return httpx.AsyncClient(
            verify=self._tls,
            trust_env=not direct,
            timeout=httpx.Timeout(None, connect=limits.PROVIDER_CONNECT_SECONDS),
            limits=httpx.Limits(max_connections=None, keepalive_expiry=30),
            headers={"User-Agent": "MNote"},
            cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),
        )


def _bearer(provider: Provider) -> dict[str, str]:
    return {"Authorization": f"Bearer {provider.key}"} if provider.key else {}


async def _payloads(provider: Provider, response: httpx.Response) -> AsyncGenerator[bytes, None]:
    kind = response.headers.get("content-type", "")
    if "html" in kind:
        raise failures.not_an_api(provider, "a web page")
    if kind.startswith("application/json"):
        yield await _whole(response)
    else:
        async for data in event_data(_received(response)):
            yield data


def _add(provider: Provider, reply: ReplyAssembly, payload: bytes) -> list[StreamEvent | None]:
    try:
        return [*reply.add(json.loads(payload.decode(errors="replace")))]
    except _MISSHAPEN:
        # Skipping the chunk would leave a hole in the text, or in what a call writes.
        raise failures.cut_off(provider) from None


async def _body(response: httpx.Response) -> Any:
    data = await _whole(response)
    try:
        return json.loads(data)
    except ValueError:
        return data.decode(response.encoding or "utf-8", "replace")


async def _whole(response: httpx.Response) -> bytes:
    return b"".join([data async for data in _received(response)])


async def _received(response: httpx.Response) -> AsyncIterator[bytes]:
    size = 0
    async for data in response.aiter_bytes():
        if (size := size + len(data)) > limits.PROVIDER_REPLY_BYTES:
            most = f"{limits.PROVIDER_REPLY_BYTES // limits.MIB} MiB"
            raise TooLarge(f"The model's reply is over {most}, so it was stopped.")
        yield data


def _connection_failure(provider: Provider, error: BaseException) -> failures.ProviderFailed:
    why = (
        "no answer in time" if isinstance(error, httpx.ConnectTimeout) else "nothing answers there"
    )
    cause: BaseException | None = error
    while cause:
        if isinstance(cause, ssl.SSLError) and cause.errno == ssl.SSL_ERROR_SSL:
            return failures.untrusted(provider)
        if isinstance(cause, socket.gaierror):
            why = "the name was not found"
        cause = cause.__cause__ or cause.__context__
    # On this computer a refused connection is no passing fault: the server is not running.
    return failures.unreachable(provider, why, passing=not provider.is_loopback)
