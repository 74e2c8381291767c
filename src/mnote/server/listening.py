"""Binds the port and runs the server until a signal ends it."""

import asyncio
import logging
import signal
import socket
from collections.abc import Callable

import uvicorn
from fastapi import APIRouter

from mnote import limits
from mnote.app import App
from mnote.errors import MNoteError
from mnote.server.api import create_api
from mnote.server.heads import BoundedHeads
from mnote.server.hosts import Hosts
from mnote.server.lookout import look_out
from mnote.server.routers import LaterRouters
from mnote.workspace.workspace import Workspace

log = logging.getLogger(__name__)


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


async def serve(
    app: App,
    workspace: Workspace,
    listener: socket.socket,
    host: str,
    announce: Callable[[], None],
    *more: APIRouter,
) -> None:
    api = create_api(app, Hosts(host, app.config.allowed_hosts))
    for router in more:
        api.include_router(router)
    config = uvicorn.Config(
        api,
        lifespan="off",
        http=BoundedHeads,
        ws="none",
        log_config=None,
        access_log=False,  # it would hold login links and the names of pages
        server_header=False,
        timeout_keep_alive=limits.KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=limits.SHUTDOWN_SECONDS,
    )
    server = uvicorn.Server(config)
    for stop in (signal.SIGINT, signal.SIGTERM):
        # Uvicorn raises the signal again when it is done, which would skip our own shutdown.
        signal.signal(stop, server.handle_exit)
    workspace.watcher.start()
    app.pruner.start()
    preparing = asyncio.create_task(_prepare(app, api.state.later))
    preparing.add_done_callback(_log_failure)
    announce()
    try:
        await server.serve([listener])
    finally:
        preparing.cancel()
        await api.state.second_port.aclose()


def _log_failure(preparing: asyncio.Task[None]) -> None:
    """Nobody awaits it, so its error would be lost."""
    if not preparing.cancelled() and (error := preparing.exception()):
        log.error("Background work has stopped, so schedules may not fire.", exc_info=error)


async def _prepare(app: App, later: LaterRouters) -> None:
    """What the first message or the board needs, and the first page does not."""
    await later.until_a_lull()
    conversations = await asyncio.to_thread(lambda: app.conversations)
    try:
        await conversations.settle()
    except MNoteError as error:
        log.warning("Runs that a crash cut off are not marked yet. %s", error.message)
    await later.until_a_lull()
    try:
        await asyncio.to_thread(app.gateway.warm)
    except MNoteError as error:
        log.warning("No model can be called. %s", error.message)
    await later.until_a_lull()
    board = await asyncio.to_thread(lambda: app.board)
    watching = board.dispatcher.wake_when_due() if app.store.embedded else look_out(app)
    await asyncio.gather(watching, later.declare_in_lulls())
