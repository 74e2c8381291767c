"""Keeps glibc from holding on to freed memory. Other C libraries are left as they are."""

import ctypes
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_LARGE_BYTES = 512 * 1024


def share_one_arena() -> None:
    """With one for each thread, what a thread has freed is of no use to the next."""
    _set(_M_ARENA_MAX, 1)


def give_back_large_blocks() -> None:
    """An index's commit fills some 15 MB, and glibc keeps blocks of a size that it has seen."""
    _set(_M_MMAP_THRESHOLD, _LARGE_BYTES)
    _set(_M_TRIM_THRESHOLD, 2 * _LARGE_BYTES)


def _set(option: int, value: int) -> None:
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(option, value)
