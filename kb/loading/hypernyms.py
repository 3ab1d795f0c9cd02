"""The hypernyms that a glossary gives: each a synset, a word, or another of its terms."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from kb.api.matching import match_synsets, match_words
from kb.references import POS_NAMES
from kb.session import Session
from kb_analytics.placement import Place
from kb_analytics.similarity.taxonomy import Taxonomy
from kb_analytics.sparse import row
from kb_loaders.english.ids import pos_of
from kb_loaders.english.spelling import normalise
from kb_loaders.errors import ReadError
from kb_loaders.glossary import Term


class Hypernyms:
    """A glossary's hypernyms, resolved and checked. A term is identified by its line.

    Attributes:
        parents: The term that a term is a kind of.
        roots: The term at the top of its chain of parents.
        synsets: Those that a term's hypernym may mean, if it is WordNet's, the commonest first.
    """

    def __init__(self, session: Session, path: Path, terms: Callable[[], Iterable[Term]]) -> None:
        self._path, self._snapshot = path, session.snapshot
        self._terms = {term.line: term for term in terms() if term.hypernym}
        given = {line: term.hypernym or "" for line, term in self._terms.items()}
        names = {normalise(hypernym) for hypernym in given.values()}
        named = defaultdict(list)
        for term in terms() if names else ():
            if (name := normalise(term.word)) in names:
                named[name].append(term)
                self._terms[term.line] = term

        self.parents: dict[int, int] = {}
        self.synsets: dict[int, list[int]] = {}
        in_wordnet = _in_wordnet(session, set(given.values()))
        for line, hypernym in given.items():
            self._resolve(self._terms[line], named[normalise(hypernym)], in_wordnet[hypernym])
        self.roots = self._roots()
        self._pos = self._parts_of_speech()

    def pos(self, term: Term) -> str | None:
        """A term has the part of speech of those above and below it."""
        return self._pos.get(self.roots.get(term.line, term.line), term.pos)

    def nearest(self, term: Term, places: Sequence[Place]) -> int:
        """The sense of a term's hypernym that has most of its computed places at or below it."""

        def support(synset: int) -> float:
            return sum(place.weight for place in places if self.covers(synset, place.synset))

        pos, ids = self.pos(term), self._snapshot.synsets
        return max((s for s in self.synsets[term.line] if pos in (None, ids[s][-1])), key=support)

    def covers(self, synset: int, other: int) -> bool:
        ancestors = row(Taxonomy(self._snapshot).ancestors, other)[0]
        return synset == other or synset in ancestors

    def _resolve(self, term: Term, others: Sequence[Term], synsets: list[int]) -> None:
        """Note what a term's hypernym names: a term of the glossary, or else WordNet's synsets."""
        fitting = (o for o in others if o.line != term.line and _agree(term.pos, o.pos))
        own = [s for s in synsets if _agree(term.pos, pos_of(self._snapshot.synsets[s]))]
        is_own_name = normalise(term.word) == normalise(term.hypernym or "")
        if (parent := next(fitting, None)) and not (is_own_name and own):
            self.parents[term.line] = parent.line
        elif own:
            self.synsets[term.line] = own
        elif is_own_name:
            self.parents[term.line] = term.line
        elif others or synsets:
            raise self._mismatch(term, term.pos or "")
        else:
            raise self._error(
                term,
                f"the hypernym {term.hypernym!r} of {term.word!r} does not exist. Give one word or "
                "synset of WordNet, or another term of this glossary, or leave it empty.",
            )

    def _roots(self) -> dict[int, int]:
        roots: dict[int, int] = {}
        for line in self.parents:
            chain: dict[int, None] = {}
            while line in self.parents and line not in roots:
                if line in chain:
                    raise self._cycle([*chain][[*chain].index(line) :])
                chain[line] = None
                line = self.parents[line]
            roots |= dict.fromkeys(chain, roots.get(line, line))
        return roots

    def _parts_of_speech(self) -> dict[int, str]:
        """The part of speech of each root, if any term below it has one."""
        found: dict[int, str] = {}
        for line in sorted({*self.parents, *self.parents.values()}):
            term, root = self._terms[line], self.roots.get(line, line)
            above = {pos_of(self._snapshot.synsets[s]) for s in self.synsets.get(root, ())}
            if not term.pos:
                continue
            if found.setdefault(root, term.pos) != term.pos or (above and term.pos not in above):
                raise self._mismatch(term, term.pos)
        return found

    def _mismatch(self, term: Term, pos: str) -> ReadError:
        return self._error(
            term,
            f"{term.word!r} has the part of speech {POS_NAMES[pos]}, and a word above or below it "
            "has another. Correct the part of speech or the hypernym.",
        )

    def _cycle(self, lines: list[int]) -> ReadError:
        words = [self._terms[line].word for line in lines]
        shown = [*words[:5], *["…"] * (len(words) > 5), words[0]]
        return self._error(
            self._terms[lines[0]],
            f"the hypernyms form a cycle: {' > '.join(shown)}. Give one of these terms a word or "
            "synset of WordNet as its hypernym, or none.",
        )

    def _error(self, term: Term, problem: str) -> ReadError:
        return ReadError.at(self._path, term.line, problem)


def _in_wordnet(session: Session, texts: set[str]) -> dict[str, list[int]]:
    """The synset that each text names, or the senses of the words that it does."""
    snapshot, synsets = session.snapshot, match_synsets(session, texts)
    return {
        text: [snapshot.synsets.find(synsets[text])]
        if text in synsets
        else [sense.synset for word in words for sense in snapshot.senses_of(word)]
        for text, words in match_words(session, texts).items()
    }


def _agree(pos: str | None, other: str | None) -> bool:
    return pos is None or other is None or pos == other
