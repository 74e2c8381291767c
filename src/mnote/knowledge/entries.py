"""A file as the rows that the index takes. The child process does this for all but a few."""

import hashlib
import json
from collections.abc import Sequence
from posixpath import basename, splitext
from typing import Any

from mnote import limits
from mnote.knowledge.extraction.document import Passage, kind_of
from mnote.knowledge.extraction.reading import read
from mnote.knowledge.terms import spaced
from mnote.workspace.paths import lineup


def entries_of(path: str, data: bytes, tags: Sequence[str]) -> list[Any]:
    """The rows as JSON, and the length of the file's text."""
    document, name = read(path, data), splitext(basename(path))[0]
    kept = (*tags, *document.tags)[: limits.PAGE_TAGS]
    every_tag = {tag for given in kept for tag in lineup(tag_key(given))}
    shared = {"path": path, "kind": kind_of(path), "within": lineup(path), "tag": list(every_tag)}
    named = " ".join([name, *tags])
    rows = [
        shared
        | {
            "passage": json.dumps(passage.as_json(), ensure_ascii=False),
            "digest": digest_of(passage),
            "body": spaced(passage.text),
            "context": spaced(f"{named}\n{passage.context}"),
        }
        for passage in document.passages
    ]
    for row in rows[:1]:
        row["first"] = "yes"
    return [[json.dumps(row, ensure_ascii=False) for row in rows], len(document.text)]


def gist_of(passage: Passage) -> str:
    """What a model is given to embed: the passage, below the headings that it does not hold."""
    above = (line for line in passage.context.split("\n") if line not in passage.text)
    return "\n".join([*above, passage.text])


def digest_of(passage: Passage) -> str:
    return hashlib.blake2b(gist_of(passage).encode(), digest_size=12).hexdigest()


def tag_key(tag: str) -> str:
    return tag.strip().removeprefix("#").casefold()[: limits.TAG_CHARS]
