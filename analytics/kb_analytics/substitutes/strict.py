"""The strict synonyms of common senses. Their card is models/strict.md."""

import gzip
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.sparse import csr_array

from kb_analytics.models import FOLDER
from kb_analytics.snapshot import NewSense, Snapshot, stored
from kb_analytics.snapshot.columns import TextLists
from kb_analytics.sparse import Floats, from_edges, row
from kb_analytics.substitutes.weights import Features
from kb_loaders.english.ids import pos_of, word_name

Lists = Mapping[int, Sequence[str]]  # by synset, the most usual first; empty if it has none


@dataclass(frozen=True)
class SenseLists:
    lists: TextLists
    confirmed: TextLists  # those that a second reading found safe in any sentence
    by_word: csr_array  # words × synsets: the position of a sense's list
    by_synset: csr_array


def written_lists() -> dict[str, list[list[str]]]:
    """By sense key: its synonyms, and those that are confirmed."""
    lines = gzip.decompress((FOLDER / "strict.tsv.gz").read_bytes()).decode().splitlines()
    rows = (line.split("\t") for line in lines)
    return {key: [cell.split(", ") if cell else [] for cell in cells] for key, *cells in rows}


class StrictSynonyms:
    """Words that can stand for a word in one sense, so that each sentence implies the other."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.of_word = lru_cache(20_000)(self._of_word)
        self.confirmed = lru_cache(20_000)(self._confirmed)

    @stored
    def table(self) -> SenseLists:
        """Those that the loaded graph has, found by sense key."""
        edges, words, found = self.snapshot.memberships, self.snapshot.words, []
        written = written_lists()
        for key, at, synset in zip(edges.keys, edges.word, edges.synset, strict=True):
            if key in written:
                pos = pos_of(words[at])
                lemmas, confirmed = written[key]
                found.append((at, synset, [w for w in lemmas if f"{w}.{pos}" in words], confirmed))
        word, synset_of = np.array([sense[:2] for sense in found], int).reshape(-1, 2).T
        rows = from_edges(word, synset_of, self.snapshot.senses.shape, np.arange(len(found)))
        lists, safe = (TextLists.of([sense[n] for sense in found]) for n in (2, 3))
        return SenseLists(lists, safe, rows, rows.T.tocsr())

    def _of_word(self, word: str) -> Lists:
        return _by_column(self.table.lists, self.table.by_word, self.snapshot.words.find(word))

    def _confirmed(self, word: str) -> Lists:
        """Those that may go into a sentence unread. After a slash comes what must follow."""
        return _by_column(self.table.confirmed, self.table.by_word, self.snapshot.words.find(word))

    def of_synset(self, synset: int) -> set[str]:
        """For any of its members."""
        return set().union(*_by_column(self.table.lists, self.table.by_synset, synset).values())

    def lists(
        self, target: str, senses: Sequence[int], new: Mapping[int, NewSense]
    ) -> list[Sequence[str]]:
        """For each of a target's senses. Those at the positions in `new` have their glossary's."""
        return [
            [*new[at].strict] if at in new else self.of_word(target).get(synset, ())
            for at, synset in enumerate(senses)
        ]

    def features(
        self,
        target: str,
        lemmas: Sequence[str],
        senses: Sequence[int],
        new: Mapping[int, NewSense],
        belief: Floats,
    ) -> Features:
        own, shared = defaultdict[str, float](float), defaultdict[str, float](float)
        lists = self.lists(target, senses, new)
        for at, (synset, listed, p) in enumerate(zip(senses, lists, belief, strict=True)):
            for lemma in listed:
                own[lemma] += p
            for lemma in listed if at in new else self.of_synset(synset):
                shared[lemma] += p
        is_judged = np.array([synset in self.of_word(target) for synset in senses], bool)
        is_judged[[*new]] = [bool(sense.strict) for sense in new.values()]
        judged = belief[is_judged].sum()
        name, pos = word_name(target), pos_of(target)
        back = (self.of_word(f"{lemma}.{pos}").values() for lemma in lemmas)
        sense = np.array([own.get(lemma, 0) for lemma in lemmas], float)
        return {
            "strict.sense": sense,
            "strict.sense_root": np.sqrt(sense),
            "strict.synset": np.array([shared.get(lemma, 0) for lemma in lemmas]),
            "strict.listed": np.array([lemma in own for lemma in lemmas]),
            "strict.passed_over": judged * (sense == 0),
            "strict.back": np.array(
                [sum(name in x for x in some) / (len(some) or 1) for some in back]
            ),
        }


def _by_column(lists: TextLists, positions: csr_array, at: int) -> Lists:
    """The lists whose positions are in a row of a matrix. There are none at -1."""
    if at < 0:
        return {}
    columns, rows = row(positions, at)
    return {column: lists[n] for column, n in zip(columns.tolist(), map(int, rows), strict=True)}
