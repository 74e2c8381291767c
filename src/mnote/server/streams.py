"""Carries news from the workspaces' threads and the conversations' logs into event streams."""

import asyncio
import json
from collections import deque
from collections.abc import AsyncGenerator, AsyncIterator, Iterable, Iterator
from contextlib import aclosing, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any

from fastapi import Depends
from sse_starlette import EventSourceResponse

from mnote import limits
from mnote.access.scope import Scope
from mnote.app import App
from mnote.knowledge.knowledge import Knowledge
from mnote.server.dependencies import AppDep, CallerDep, Visit
from mnote.server.guard import Caller
from mnote.store.notices import GAP
from mnote.workspace.feed import News, SettingsChanged


def frame(event: str, data: Any, event_id: int | None = None) -> bytes:
    head = "" if event_id is None else f"id: {event_id}\n"
    return f"{head}event: {event}\ndata: {json.dumps(data, separators=(',', ':'))}\n\n".encode()


@dataclass(frozen=True)
class Streams:
    """Makes event streams that last no longer than their caller's access."""

    app: App
    caller: Caller

    def within(self, workspace_id: str, frames: AsyncIterator[bytes]) -> EventSourceResponse:
        user = self.caller.user

        async def until_barred() -> AsyncIterator[bytes]:
            async with aclosing(self._changes()) as changes:
                async for _ in changes:
                    if not user.scope_in(workspace_id).grants:
                        return
                    yield b": access changed\n\n"

        return self._of([frames, until_barred()])

    def until_access_changes(
        self, sources: list[AsyncIterator[bytes]], first: bytes
    ) -> EventSourceResponse:
        """Its last event is `access`, and the client then connects again."""

        async def from_first_to_last() -> AsyncIterator[bytes]:
            yield first
            async with aclosing(self._changes()) as changes:
                await anext(changes, None)
            yield frame("access", {})

        return self._of([from_first_to_last(), *sources])

    def _of(self, sources: list[AsyncIterator[bytes]]) -> EventSourceResponse:
        frames = _interleaved([*sources, self._until_a_gap()])
        return EventSourceResponse(frames, sep="\n", send_timeout=limits.STREAM_STALL_SECONDS)

    async def _until_a_gap(self) -> AsyncIterator[bytes]:
        """What other servers did meanwhile is not in the stream, so it must not seem whole."""
        gap = asyncio.Event()
        hear = partial(asyncio.get_running_loop().call_soon_threadsafe, gap.set)
        stop_hearing = self.app.store.notices.listen(GAP, hear)
        try:
            await gap.wait()
        finally:
            stop_hearing()
        yield b": PostgreSQL was away\n\n"

    async def _changes(self) -> AsyncGenerator[None, None]:
        """Ticks when what the caller may do has changed. Ends with their login."""
        user, changed = self.caller.user, asyncio.Event()
        hear = partial(asyncio.get_running_loop().call_soon_threadsafe, changed.set)
        user.listeners.add(hear)
        try:
            if user.revision != self.caller.revision:
                changed.set()
            while True:
                with suppress(TimeoutError):  # a login can also run out, or be ended by a command
                    await asyncio.wait_for(changed.wait(), limits.LOGIN_RECHECK_SECONDS)
                is_news = changed.is_set()
                changed.clear()
                if not await asyncio.to_thread(self.app.logins.still_admits, self.caller.secret):
                    return
                if is_news:
                    yield
        finally:
            user.listeners.discard(hear)


async def _streams(app: AppDep, caller: CallerDep) -> Streams:
    return Streams(app, caller)


StreamsDep = Annotated[Streams, Depends(_streams)]


@contextmanager
def listening(visit: Visit) -> Iterator[AsyncIterator[list[News]]]:
    """What changes from now on, as far as this person may see it, until the workspace closes.
    The more people listen, the more changes go out together."""
    loop, feed = asyncio.get_running_loop(), visit.workspace.feed
    unheard, arrived = deque[News | None](), asyncio.Event()

    def hear(news: News | None) -> None:
        unheard.append(news)
        if not arrived.is_set():
            loop.call_soon_threadsafe(arrived.set)

    async def heard() -> AsyncIterator[list[News]]:
        while await arrived.wait():
            arrived.clear()
            taken = [unheard.popleft() for _ in range(len(unheard))]
            scope = visit.scope
            if seen := list(filter(None, (_as_seen_with(scope, news) for news in taken if news))):
                yield seen
            if None in taken:
                return
            await asyncio.sleep(feed.listeners / limits.FILE_NEWS_PER_SECOND)

    stop = feed.listen(hear, on_end=lambda: hear(None))
    try:
        yield heard()
    finally:
        stop()


def _as_seen_with(scope: Scope, news: News) -> News:
    if isinstance(news, SettingsChanged):
        return news
    seen = []
    for event in news:
        can_read = partial(scope.can_read, folder=event.kind == "folder")
        if can_read(event.path):
            is_whole = not event.moved_from or can_read(event.moved_from)
            seen.append(event if is_whole else replace(event, moved_from=None))
    return seen


@contextmanager
def progressing(knowledge: Knowledge) -> Iterator[AsyncIterator[None]]:
    """Ticks when indexing or a model's download has got further, twice a second at most."""
    loop, advanced = asyncio.get_running_loop(), asyncio.Event()

    def hear() -> None:
        loop.call_soon_threadsafe(advanced.set)

    async def ticks() -> AsyncIterator[None]:
        while await advanced.wait():
            advanced.clear()
            yield
            await asyncio.sleep(limits.PROGRESS_SECONDS)

    knowledge.listeners.add(hear)
    try:
        yield ticks()
    finally:
        knowledge.listeners.discard(hear)


async def until_watched(visit: Visit) -> None:
    if not visit.workspace.watcher.ready.is_set():
        await asyncio.to_thread(visit.workspace.watcher.until_ready)


async def _interleaved(sources: Iterable[AsyncIterator[bytes]]) -> AsyncGenerator[bytes, None]:
    """Ends when any source does, so that the client connects again and misses nothing."""
    queue = asyncio.Queue[bytes | BaseException | None](maxsize=1)

    async def pump(source: AsyncIterator[bytes]) -> None:
        try:
            async for item in source:
                await queue.put(item)
            await queue.put(None)
        except Exception as error:
            await queue.put(error)

    pumps = [asyncio.create_task(pump(source)) for source in sources]
    try:
        while (item := await queue.get()) is not None:
            if isinstance(item, BaseException):
                raise item
            yield item
    finally:
        for task in pumps:
            task.cancel()
