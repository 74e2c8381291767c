"""The user's request, and the one place in a page that its words single out."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from mnote import limits
from mnote.knowledge.terms import query_terms, terms_in
from mnote.tools.page.outline import TABLE_RULE, sentences_of


@dataclass
class Asked:
    text: str = ""
    doubted: set[str] = field(default_factory=set)  # calls that are made if they come again

    @property
    def is_brief(self) -> bool:
        """A longer request has words of every line, and means several edits."""
        return 0 < len(self.text) <= limits.BRIEF_REQUEST_CHARS

    def shares(self, text: str) -> set[str]:
        """The request's words in it. A number is more likely the new value than a name."""
        shared = query_terms(self.text).keys() & terms_in(text)
        return {term for term in shared if not term.isdigit()}

    def place_in(self, page: str) -> str | None:
        """A line or a sentence. A word counts for less the more of them have it."""
        if not self.is_brief or not (asked := self.shares(page)):
            return None
        places = list(places_of(page))
        shared = [asked.intersection(terms_in(place)) for place in places]
        spread = Counter(term for terms in shared for term in terms)
        scores = [sum(1 / spread[term] for term in terms) for terms in shared]
        best = max(scores, default=0)
        return places[scores.index(best)] if best >= 1 and scores.count(best) == 1 else None


def places_of(page: str) -> Iterator[str]:
    """Without the title and a table's head, which name everything under them."""
    lines = page.split("\n")
    for line, below in zip(lines, [*lines[1:], ""], strict=True):
        if not line.startswith("# ") and not TABLE_RULE.search(below):
            yield from sentences_of(line) if line[:1].isalpha() else [line]
