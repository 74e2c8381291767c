"""The index that every corpus has. It needs nothing set up, and other providers' hits are looked
up in it."""

import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, TypeVar

from tantivy import IndexWriter, Query, Searcher

from mnote import limits
from mnote.allocator import give_back_large_blocks
from mnote.errors import MNoteError
from mnote.knowledge import queries
from mnote.knowledge.batches import BatchReader
from mnote.knowledge.corpus import Corpus
from mnote.knowledge.extraction.document import Passage
from mnote.knowledge.index_files import IndexFiles, shows_damage, unwritable
from mnote.knowledge.provider import Change, Hit, Reach
from mnote.knowledge.registry import Record, Records, Registry
from mnote.knowledge.terms import query_terms
from mnote.store.database import Store

Result = TypeVar("Result")
_WRITER_BYTES = 32 * limits.MIB
_COMMIT_SECONDS = 1.0  # so that a page that was just saved never waits long for its turn


class Embedded:
    name = "embedded"
    batch = 4000
    quiet_seconds = 2.0

    def __init__(
        self, corpus: Corpus, store: Store, folder: Path, on_loss: Callable[[], None]
    ) -> None:
        self._corpus, self._store, self._on_loss = corpus, store, on_loss
        self._files = IndexFiles(folder)
        self._reader = BatchReader(corpus)
        self._known_as = ""
        give_back_large_blocks()

    def registry(self) -> Registry:
        self._files.current()
        self._notice_loss()
        return Registry(self._store, self._corpus, self._files.name)

    def wanted(self, versions: Mapping[str, str]) -> Mapping[str, str]:
        return versions

    def exclusively(self) -> AbstractContextManager[object]:
        return self._files.writing

    def apply(self, changes: Sequence[Change]) -> Iterator[Records]:
        records: dict[str, Record | None] = {c.path: None for c in changes if not c.version}
        versions = {change.path: change.version for change in changes if change.version}
        deadline, name = time.monotonic() + _COMMIT_SECONDS, self._files.name
        try:
            writer = self._files.current().writer(_WRITER_BYTES, 1)
            try:
                for path in records:
                    writer.delete_documents_by_term("path", path)
                for group in self._reader.read(versions):
                    for path, result in group:
                        records[path] = _put(writer, path, versions[path], result)
                    if records and time.monotonic() > deadline:
                        break
                if records:
                    writer.commit()
            finally:
                writer.wait_merging_threads()  # also gives up tantivy's own lock
        except ValueError as error:
            if shows_damage(error):
                self._files.replace(name, str(error))
            raise unwritable(error) from error
        yield records

    def rest(self, *, done: bool) -> None:
        self._reader.close()

    def close(self) -> None:
        self._reader.close()

    def search(self, text: str, reach: Reach, limit: int) -> list[Hit]:
        return self._best(queries.any_of(query_terms(text)), reach, limit)

    def listed(self, reach: Reach, limit: int) -> list[Hit]:
        """The start of each source that the filters let through. Nothing without a filter."""
        filtered = reach.folder or reach.tag or reach.kind
        starts = self._best(queries.one_of("first", ["yes"]), reach, limit) if filtered else []
        return sorted(starts, key=lambda hit: hit.path)

    def with_digests(self, digests: Collection[str], reach: Reach, limit: int) -> list[Hit]:
        return self._best(queries.one_of("digest", digests), reach, limit)

    def passages(self, path: str, reach: Reach) -> list[Passage]:
        found = self._best(queries.one_of("path", [path]), reach, limits.LOCATED_PASSAGES)
        return sorted((hit.passage for hit in found), key=lambda passage: passage.start_line)

    def like(self, passages: Sequence[Passage], reach: Reach, limit: int) -> list[Hit]:
        terms = self._ask(lambda searcher: queries.telling_terms(searcher, passages))
        return self._best(queries.any_of(terms), reach, limit)

    def tags(self, reach: Reach) -> list[str]:
        """The commonest first, and only those on a source within reach."""
        counted = self._ask(lambda searcher: searcher.terms_with_prefix("tag", ""))
        tags = (tag for tag, _ in sorted(counted, key=lambda pair: -pair[1])[: limits.LISTED_TAGS])
        return [tag for tag in tags if self._best(queries.one_of("tag", [tag]), reach, 1)]

    def _best(self, query: Query, reach: Reach, limit: int) -> list[Hit]:
        return self._ask(lambda index: queries.best(index, query, reach, limit, self._corpus.holds))

    def _ask(self, question: Callable[[Searcher], Result]) -> Result:
        searcher, name = self._files.searcher(), self._files.name
        try:
            return question(searcher)
        except BaseException as error:  # a panic in Rust is no `Exception`
            if not isinstance(error, ValueError) and type(error).__name__ != "PanicException":
                raise
            self._files.replace(name, str(error))
            return question(self._files.searcher())
        finally:
            self._notice_loss()

    def _notice_loss(self) -> None:
        earlier, self._known_as = self._known_as, self._files.name
        if earlier != self._known_as:
            for lost in {earlier, self._files.replaced} - {""}:
                Registry(self._store, self._corpus, lost).clear()
            if earlier:
                self._on_loss()


def _put(writer: IndexWriter, path: str, version: str, result: Any) -> Record:
    writer.delete_documents_by_term("path", path)
    if isinstance(result, MNoteError):
        return Record.failed(version, result)
    rows, chars = result
    for row in rows:
        writer.add_json(row)
    return Record(version, "indexed", passages=len(rows), chars=chars)
