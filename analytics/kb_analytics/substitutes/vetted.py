"""Synonyms that were vetted for the commonest senses. Their card is models/vetted.md."""

import csv
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.sparse import csr_array

from kb_analytics.models import FOLDER
from kb_analytics.snapshot import Snapshot, stored
from kb_analytics.snapshot.columns import TextLists
from kb_analytics.sparse import Floats, from_edges, row
from kb_analytics.substitutes.weights import Features
from kb_loaders.english.ids import pos_of, word_name

Lists = Mapping[int, Sequence[str]]  # by synset, the safest first; empty if none is safe


@dataclass(frozen=True)
class Vetted:
    lists: TextLists
    by_word: csr_array  # words × synsets: the position of a sense's list
    by_synset: csr_array


class VettedSynonyms:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.of_word = lru_cache(20_000)(self._of_word)

    @stored
    def table(self) -> Vetted:
        """Those that the loaded WordNet has, found by sense key."""
        synsets, words, found = self.snapshot.synsets_by_key(), self.snapshot.words, []
        with (FOLDER / "vetted.tsv").open(newline="", encoding="utf-8") as file:
            for line in csv.DictReader(file, dialect="excel-tab"):
                if (synset := synsets.get(line["key"])) is not None:
                    name = line["key"].partition("%")[0].replace("_", " ")
                    pos = pos_of(self.snapshot.synsets[synset])
                    lemmas = [w for w in line["synonyms"].split(", ") if f"{w}.{pos}" in words]
                    found.append((words.find(f"{name}.{pos}"), synset, lemmas))
        found = [sense for sense in found if sense[0] >= 0]
        word, synset_of = np.array([sense[:2] for sense in found], int).reshape(-1, 2).T
        rows = from_edges(word, synset_of, self.snapshot.senses.shape, np.arange(len(found)))
        return Vetted(TextLists.of([lemmas for *_, lemmas in found]), rows, rows.T.tocsr())

    def _of_word(self, word: str) -> Lists:
        at = self.snapshot.words.find(word)
        return self._lists(self.table.by_word, at) if at >= 0 else {}

    def of_synset(self, synset: int) -> set[str]:
        """For any of its members."""
        return set().union(*self._lists(self.table.by_synset, synset).values())

    def _lists(self, matrix: csr_array, at: int) -> Lists:
        others, rows = row(matrix, at)
        return {n: self.table.lists[int(r)] for n, r in zip(others.tolist(), rows, strict=True)}

    def lists(self, target: str, senses: Sequence[int]) -> list[Sequence[str]]:
        """For each of a target's senses."""
        return [self.of_word(target).get(synset, ()) for synset in senses]

    def features(
        self, target: str, lemmas: Sequence[str], senses: Sequence[int], belief: Floats
    ) -> Features:
        own, first, shared = (defaultdict[str, float](float) for _ in range(3))
        for synset, listed, p in zip(senses, self.lists(target, senses), belief, strict=True):
            for place, lemma in enumerate(listed):
                own[lemma] += p
                first[lemma] += p * (place == 0)
            for lemma in self.of_synset(synset):
                shared[lemma] += p
        judged = belief[[synset in self.of_word(target) for synset in senses]].sum()
        name, pos = word_name(target), pos_of(target)
        back = (self.of_word(f"{lemma}.{pos}").values() for lemma in lemmas)
        sense = np.array([own.get(lemma, 0) for lemma in lemmas], float)
        return {
            "vetted.sense": sense,
            "vetted.sense_root": np.sqrt(sense),
            "vetted.first": np.array([first.get(lemma, 0) for lemma in lemmas]),
            "vetted.synset": np.array([shared.get(lemma, 0) for lemma in lemmas]),
            "vetted.listed": np.array([lemma in own for lemma in lemmas]),
            "vetted.passed_over": judged * (sense == 0),
            "vetted.back": np.array(
                [sum(name in x for x in some) / (len(some) or 1) for some in back]
            ),
        }
