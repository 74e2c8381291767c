"""Notices a server that silently drops the part of a prompt that does not fit its window."""

import re
from collections.abc import Sequence

from mnote.gateway.messages import ChatRequest, Message, Notice, Reply, UserMessage
from mnote.gateway.provider import Provider

# A word, or two CJK characters: tokenizers spend about one token or more on each.
_TOKEN = re.compile(r"[\u3040-\u9fff\uac00-\ud7af]{1,2}|[^\W\u3040-\u9fff\uac00-\ud7af]{1,16}")
_FEWEST_TO_JUDGE = 300
_SUSPECT_SHARE = 0.6
_COUNTS_KEPT = 4096
_counts: dict[int, int] = {}


def truncation_notice(provider: Provider, request: ChatRequest, reply: Reply) -> Notice | None:
    messages = request.messages
    if _kept_pace(messages, reply) or not _was_cut(request.system, messages, reply):
        return None
    # Once for each message of the user's, however many calls the model then makes.
    for at, earlier in reversed(list(enumerate(messages))):
        if isinstance(earlier, UserMessage):
            break
        if isinstance(earlier, Reply) and _was_cut(request.system, messages[:at], earlier):
            return None
    return Notice(
        "warning",
        f"{provider.name} read only {reply.usage.input_tokens:,} tokens, far fewer than were "
        "sent, so its context window is cutting the conversation. "
        f"Start a new one, or {provider.preset.context_hint}.",
        "truncating",
        {"model": provider.model, "tokens": reply.usage.input_tokens},
    )


def _kept_pace(messages: Sequence[Message], reply: Reply) -> bool:
    """The count grew with what was added since the last reply, so nothing older need be counted."""
    for at in reversed(range(len(messages))):
        if isinstance(earlier := messages[at], Reply):
            grown = _read(reply) - _read(earlier)
            return _read(earlier) > 0 and grown >= _sent(messages[at:]) * _SUSPECT_SHARE
    return False


def _was_cut(system: str, messages: Sequence[Message], reply: Reply) -> bool:
    if not (read := _read(reply)):
        return False
    sent = _fewest_tokens(system) + _sent(messages)
    return sent >= _FEWEST_TO_JUDGE and read < sent * _SUSPECT_SHARE


def _read(reply: Reply) -> int:
    read, cached = reply.usage.input_tokens, reply.usage.cached_tokens
    return read + cached if cached > read else read  # some servers count the two apart


def _sent(messages: Sequence[Message]) -> int:
    calls = [call.arguments for m in messages if isinstance(m, Reply) for call in m.calls]
    return sum(_fewest_tokens(text) for text in (*(m.text for m in messages), *calls))


def _fewest_tokens(text: str) -> int:
    """For a server that cuts, all is counted at every reply. An `lru_cache` would keep the text."""
    if len(_counts) > _COUNTS_KEPT:
        _counts.clear()
    if (count := _counts.get(hash(text))) is None:
        count = _counts[hash(text)] = len(_TOKEN.findall(text))
    return count
