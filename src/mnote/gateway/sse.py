"""The data of each server-sent event in a stream of bytes."""

import codecs
from collections.abc import AsyncGenerator, AsyncIterable


async def event_data(stream: AsyncIterable[bytes]) -> AsyncGenerator[bytes, None]:
    data = list[bytes]()
    async for lines in _lines(stream):
        for line in lines:
            line = line.removeprefix(codecs.BOM_UTF8)
            if line.startswith(b"data:"):
                data.append(line[5:].strip())
            elif not line.strip():
                if any(data):
                    yield b"\n".join(data)
                data.clear()


async def _lines(stream: AsyncIterable[bytes]) -> AsyncGenerator[list[bytes], None]:
    """Splits bytes, not text: `str.splitlines` would also cut at a U+2028 inside the JSON."""
    pending, after_return = list[bytes](), False
    async for received in stream:
        pending.append(received.removeprefix(b"\n") if after_return else received)
        after_return = received.endswith(b"\r") if received else after_return
        if b"\n" in pending[-1] or b"\r" in pending[-1]:
            lines = b"".join(pending).splitlines()
            pending = [] if received.endswith((b"\n", b"\r")) else [lines.pop()]
            yield lines
    # Some servers close without the blank line that ends the last event.
    yield [b"".join(pending), b""]
