"""The gateway: every model call in MNote goes through it."""

import asyncio
import threading
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import aclosing
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from mnote import limits
from mnote.access.users import User, Users
from mnote.config import Config
from mnote.errors import Conflict, Forbidden, MNoteError
from mnote.gateway.assembly import ReplyAssembly
from mnote.gateway.concessions import Concessions
from mnote.gateway.failover import Failover
from mnote.gateway.failures import ProviderFailed
from mnote.gateway.ledger import Ledger
from mnote.gateway.local import LocalRunner, Send, no_runner
from mnote.gateway.messages import (
    ChatRequest,
    Notice,
    Reply,
    StreamEvent,
    ToolSpec,
    Usage,
    UserMessage,
)
from mnote.gateway.provider import Provider
from mnote.gateway.retries import with_retries
from mnote.gateway.settings import ProviderSettings
from mnote.gateway.tokens import estimated_usage
from mnote.gateway.truncation import truncation_notice
from mnote.gateway.waiting import spell_duration, with_silence_notices
from mnote.gateway.wire import encode_request
from mnote.store.database import Store

if TYPE_CHECKING:
    from mnote.gateway.transport import Transport

# It offers a tool, so that a model that cannot take any fails the test and not the first run.
_TRIAL = ChatRequest(
    system="",
    messages=[UserMessage("Reply with the word OK.")],
    tools=[
        ToolSpec(
            "note", "Keeps a note.", {"type": "object", "properties": {"text": {"type": "string"}}}
        )
    ],
)


@dataclass(frozen=True)
class Trial:
    models: list[str]
    failure: MNoteError | None


class Gateway:
    """All callers share the server's provider. Each is held to their own models and limit."""

    def __init__(
        self,
        config: Config,
        store: Store,
        users: Users,
        local: Callable[[], LocalRunner] = no_runner,
    ) -> None:
        """`local` may block, since it builds the runner when that is first needed."""
        self._local = local
        self.settings = ProviderSettings(config, store, users.owner.id)
        self.ledger, self._users = Ledger(store), users
        self._transport: Transport | None = None
        self._warming = threading.Lock()
        self._failover = Failover()
        self._concessions: dict[Provider, Concessions] = {}

    async def stream(self, user_id: str, request: ChatRequest) -> AsyncGenerator[StreamEvent, None]:
        """Deltas and notices, then one `Reply`; or an `MNoteError` that says what to do."""
        provider = await asyncio.to_thread(self._admit, user_id, request.model)
        chain = partial(asyncio.to_thread, self._chain_for, user_id)
        replies = self._failover.stream(provider, chain, partial(self._ask, user_id, request))
        async with aclosing(replies) as events:
            async for event in events:
                yield event

    def window(self, user_id: str, model: str | None) -> int | None:
        """The model's context window, where it is known. Blocks."""
        try:
            return self.settings.facts.about(self._provider_for(user_id, model)).context_window
        except MNoteError:
            return None

    def model_name(self, user_id: str) -> str | None:
        """The model in use, or None while there is none. Blocks, for one read of the store."""
        try:
            choice = self.settings.choice()
        except MNoteError:
            return None
        model = _default_model(self._users.get(user_id), choice.model)
        return model if model and choice.base_url else None

    async def check(self, user_id: str) -> str:
        """Asks the model in use for a word. Returns a sentence, or raises as `stream` does."""
        provider = await asyncio.to_thread(self._admit, user_id, None)
        await self._ask_for_a_word(provider)
        where = "on this computer" if _is_managed(provider) else f"at {provider.base_url}"
        return f"{provider.model} answers {where}."

    async def list_models(self, provider: Provider) -> list[str]:
        if _is_managed(provider):
            models = await asyncio.to_thread(lambda: self._local().listed())
        else:
            models = await (await self._http()).models(replace(provider, model=""))
        await asyncio.to_thread(self.settings.facts.keep_listed, provider, models)
        return list(models)

    async def try_out(self, provider: Provider) -> Trial:
        """Lists the models and, if one is named, asks it for a word. Nothing is retried."""
        models: list[str] = []
        try:
            try:
                models = await self.list_models(provider)
            except ProviderFailed as failure:
                # Some servers keep no list, and some keys may chat but not list.
                if not provider.model or failure.code == "no_connection":
                    raise
            if provider.model:
                await self._ask_for_a_word(provider)
        except ProviderFailed as failure:
            return Trial(models, failure)
        return Trial(models, None)

    def warm(self) -> None:
        """Does the slow imports and loads the certificates. Blocks; it connects to nothing."""
        with self._warming:
            if self._transport is None:
                from mnote.gateway.transport import Transport

                self._transport = Transport()

    async def aclose(self) -> None:
        if self._transport:
            await self._transport.aclose()

    async def _http(self) -> "Transport":
        while self._transport is None:
            await asyncio.to_thread(self.warm)
        return self._transport

    def _provider_for(self, user_id: str, model: str | None) -> Provider:
        provider, user = self.settings.current(model), self._users.get(user_id)
        return provider if model else replace(provider, model=_default_model(user, provider.model))

    def _admit(self, user_id: str, model: str | None) -> Provider:
        (user := self._users.get(user_id)).catch_up()
        provider, allowed = self._provider_for(user_id, model), user.permit.models
        if user.disabled or allowed == []:
            raise Forbidden("An admin has allowed you no model.", code="no_model_allowed")
        if not provider.model:
            message = "No model is chosen. Choose one in Settings, or set MNOTE_MODEL."
            raise Conflict(message, code="no_provider")
        if allowed and provider.model not in allowed:
            values = {"model": provider.model, "allowed": ", ".join(allowed)}
            message = "An admin has not allowed you {model}. Choose one of: {allowed}."
            raise Forbidden(message.format(**values), code="model_not_allowed", values=values)
        self.ledger.require_room(user)
        return provider

    def _chain_for(self, user_id: str) -> list[Provider]:
        allowed = self._users.get(user_id).permit.models
        return [each for each in self.settings.chain() if allowed is None or each.model in allowed]

    async def _ask(
        self, user_id: str, request: ChatRequest, provider: Provider
    ) -> AsyncGenerator[StreamEvent, None]:
        def count(reply: Reply) -> Usage:
            facts, told = self.settings.facts.about(provider), reply.usage
            used = told if told.input_tokens else estimated_usage(request, reply)
            self.ledger.record(user_id, provider.model, facts.priced(used))
            return facts.priced(told)

        attempt = partial(self._attempt, provider, request, count)
        async with aclosing(with_retries(attempt)) as events:
            async for event in events:
                if isinstance(event, Reply):
                    event = replace(event, usage=await asyncio.to_thread(count, event))
                    for notice in _remarks_on(provider, request, event):
                        yield notice
                yield event

    async def _attempt(
        self,
        provider: Provider,
        request: ChatRequest,
        count_unfinished: Callable[[Reply], object] | None = None,
    ) -> AsyncGenerator[StreamEvent, None]:
        """A reply that is stopped or cut off has been paid for too. A refusal has not."""
        http = await self._http()
        used_ids = {call.id for m in request.messages if isinstance(m, Reply) for call in m.calls}
        is_local = provider.is_loopback or _is_managed(provider)
        none_yet = Concessions(provider.model, wants_precision=is_local)
        concessions = self._concessions.setdefault(provider, none_yet)
        while True:
            request = concessions.applied_to(request)
            body = encode_request(provider, request, ask_usage=concessions.ask_usage)
            assembly, is_uncounted = ReplyAssembly(provider, used_ids), True
            send = partial(http.stream, body=body, reply=assembly)
            chunks = self._send_locally(provider, send) if _is_managed(provider) else send(provider)
            try:
                async with aclosing(with_silence_notices(chunks, provider.model)) as events:
                    async for event in events:
                        is_uncounted = not isinstance(event, Reply)
                        concessions.hear(event)
                        yield event
                return
            except ProviderFailed as failure:
                is_uncounted = assembly.has_begun
                notice = concessions.make(failure, request)
            finally:
                if is_uncounted and count_unfinished:
                    loop = asyncio.get_running_loop()
                    loop.run_in_executor(None, count_unfinished, assembly.so_far())
            if notice:
                yield notice

    async def _send_locally(
        self, provider: Provider, send: Send
    ) -> AsyncGenerator[StreamEvent | None, None]:
        facts = await asyncio.to_thread(self.settings.facts.about, provider)
        runner = await asyncio.to_thread(self._local)
        async with aclosing(runner.stream(provider, facts.context_window, send)) as events:
            async for event in events:
                yield event

    async def _ask_for_a_word(self, provider: Provider) -> None:
        try:
            async with (
                asyncio.timeout(limits.PROVIDER_TRIAL_SECONDS),
                aclosing(self._attempt(provider, _TRIAL)) as events,
            ):
                async for event in events:
                    if not isinstance(event, Notice):
                        return
        except TimeoutError:
            waited = spell_duration(limits.PROVIDER_TRIAL_SECONDS)
            cause = f"{provider.model} did not answer within {waited}."
            raise ProviderFailed(
                "no_answer", cause, "It may still be loading; try again."
            ) from None


def _is_managed(provider: Provider) -> bool:
    return provider.preset.kind == "managed"


def _default_model(user: User, chosen: str | None) -> str:
    """The server's, unless an admin has allowed this user only others."""
    allowed = user.permit.models
    return allowed[0] if allowed and chosen not in allowed else chosen or ""


def _remarks_on(provider: Provider, request: ChatRequest, reply: Reply) -> Iterator[Notice]:
    if notice := truncation_notice(provider, request, reply):
        yield notice
    if not reply.calls and not reply.text.strip():
        text = f"{provider.model} ended its turn without an answer."
        yield Notice("info", text, "empty_reply", {"model": provider.model})
