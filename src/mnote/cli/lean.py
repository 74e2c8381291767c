"""What makes a server's launch lighter. It must run before the libraries are imported."""

import gc
import sys
from typing import Any

from mnote.allocator import share_one_arena

# FastAPI imports the first only to refuse its models, and httpx the second, with all of Rich, for
# a command line of its own. Both are written to do without.
_UNUSED = ("pydantic.v1", "httpx._main")


def begin_launch() -> None:
    share_one_arena()
    gc.disable()  # launching makes many objects and little garbage
    modules: dict[str, Any] = sys.modules
    for name in _UNUSED:
        modules.setdefault(name, None)  # Python's mark for a module that is not to be imported


def end_launch() -> None:
    gc.freeze()  # what was imported lives for good, so no collection need walk it
    gc.enable()
