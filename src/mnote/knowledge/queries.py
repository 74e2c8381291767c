"""Questions to the index. Users' words become terms, never syntax."""

import json
import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache

from tantivy import Occur, Query, Searcher

from mnote import limits
from mnote.access.scope import Scope
from mnote.knowledge.entries import tag_key
from mnote.knowledge.extraction.document import Passage
from mnote.knowledge.index_files import SCHEMA
from mnote.knowledge.provider import Hit, Reach
from mnote.knowledge.terms import query_terms
from mnote.workspace.paths import lineup

_CONTEXT_WEIGHT = 0.5  # a word in the name or a heading above, against one in the passage
_TELLING_TERMS = 25


def any_of(terms: Mapping[str, float]) -> Query:
    return Query.boolean_query(
        [
            (Occur.Should, Query.boost_query(_term(field, term), count * weight))
            for term, count in list(terms.items())[: limits.QUERY_TERMS]
            for field, weight in (("body", 1.0), ("context", _CONTEXT_WEIGHT))
        ]
    )


def one_of(field: str, values: Collection[str]) -> Query:
    return Query.term_set_query(SCHEMA, field, list(values))


def best(
    searcher: Searcher, query: Query, reach: Reach, limit: int, exists: Callable[[str], bool]
) -> list[Hit]:
    """Whatever proves to be out of reach is shut out and the index asked again, so that it takes
    no place among the hits."""
    wanted = {"within": reach.folder, "tag": tag_key(reach.tag), "kind": reach.kind}
    filters = [Query.const_score_query(_term(f, value), 0) for f, value in wanted.items() if value]
    shut_out = {reach.without} - {""}
    barrier = cache(lambda path: _barrier(reach.scope, path) or (None if exists(path) else path))
    asked = min(limit, searcher.num_docs + 1)  # tantivy reserves memory for as many, or aborts
    while True:
        clauses = [(Occur.Must, part) for part in (query, *filters)]
        clauses += [(Occur.MustNot, one_of("within", shut_out))] if shut_out else []
        whole = Query.boolean_query(clauses) if len(clauses) > 1 else query
        found, hits = searcher.search(whole, asked, count=False).hits, list[Hit]()
        for score, address in found:
            stored = searcher.doc(address)
            if hidden := barrier(path := stored["path"][0]):
                shut_out.add(hidden)
            elif len(hits) < limit:
                hits.append(Hit(path, Passage.from_json(json.loads(stored["passage"][0])), score))
        if len(hits) == limit or len(found) < asked:
            return hits
        asked *= 2


def telling_terms(searcher: Searcher, passages: Iterable[Passage]) -> dict[str, float]:
    """The words that set these passages apart, and that some other passage has too."""
    counts, own = Counter[str](), Counter[str]()
    for passage in passages:
        terms = query_terms(passage.text)
        counts.update(terms)
        own.update(terms.keys())

    def weight(term: str) -> float:
        having = searcher.doc_freq("body", term)
        shared = having > own[term]
        return (
            (1 + math.log(counts[term])) * math.log(1 + searcher.num_docs / having) if shared else 0
        )

    weights = Counter({term: weight(term) for term in counts if len(term) > 1})
    return {term: 1.0 for term, value in weights.most_common(_TELLING_TERMS) if value}


def _barrier(scope: Scope, path: str) -> str | None:
    """The outermost folder that hides the path, or the path itself; None if it may be read."""
    if scope.can_read(path):
        return None
    return next((f for f in lineup(path)[:-1] if not scope.can_read(f, folder=True)), path)


def _term(field: str, value: str) -> Query:
    return Query.term_query(SCHEMA, field, value, index_option="freq")
