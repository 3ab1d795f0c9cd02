"""Other languages as witnesses: one word of theirs for the synset, and for a sense of the word."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from kb_analytics.attachments.candidates import Candidates
from kb_analytics.attachments.naming import Features
from kb_analytics.groups import ratio
from kb_analytics.snapshot import Snapshot
from kb_analytics.snapshot.columns import numbered
from kb_analytics.sparse import Floats, binary, entries, from_edges, row_sizes


@dataclass(frozen=True, eq=False)
class Translations:
    """Only the words that translate several synsets are kept, as no other can be shared."""

    languages: list[str]  # their codes
    names: list[str]
    words: csr_array  # synsets × foreign words
    language: csr_array  # foreign words × languages
    covered: csr_array  # synsets × languages: how many words it has there
    rarity: Floats  # of each foreign word: one that translates many synsets says little

    @classmethod
    def of(cls, snapshot: Snapshot, sources: Iterable[Mapping[str, Collection[str]]]) -> Self:
        """From lists of `language:word` under the ids of synsets."""
        numbers: dict[str, int] = {}
        rows, columns = [], []
        for synset, words in (entry for source in sources for entry in source.items()):
            if synset in snapshot.synsets:
                rows += [snapshot.synsets.find(synset)] * len(words)
                columns += [numbers.setdefault(word, len(numbers)) for word in words]
        every = from_edges(rows, columns, (len(snapshot.synsets), len(numbers)))
        codes = [word.partition(":")[0] for word in numbers]
        languages = sorted(set(codes))
        shape = len(codes), len(languages)
        language = from_edges(np.arange(len(codes)), numbered(codes), shape)
        shared = np.flatnonzero((synsets := every.sum(axis=0)) > 1)
        rarity = 1 / np.sqrt(synsets[shared] - 1)
        names = list(map(_english_name, languages))
        return cls(languages, names, every[:, shared], language[shared], every @ language, rarity)

    def shared(self, candidates: Candidates) -> csr_array:
        """(each pair's other senses) × foreign words: it translates both that and the synset."""
        pairs, own, _ = candidates.other_senses
        return self.words[own] * self.words[candidates.pair_synset[pairs.index]]

    def features(self, candidates: Candidates) -> Features:
        pairs, own, share = candidates.other_senses
        synset, members = candidates.pair_synset, candidates.snapshot.members
        shared = self.shared(candidates)
        agree = binary(shared @ self.language)
        # Wordnets that were translated by machine copy the ambiguity of an English member.
        in_both = row_sizes(members[own] * members[synset[pairs.index]])
        apart = in_both == entries(members, synset, candidates.pair_word)[pairs.index]

        languages = row_sizes(pairs.matrix() @ agree)
        asked = row_sizes((pairs.matrix() @ self.covered[own]) * self.covered[synset])
        sizes = self.covered.sum(axis=1)
        cosine = ratio(row_sizes(shared), np.sqrt(sizes[own] * sizes[synset[pairs.index]]))
        found = {
            "languages": languages,
            "share": ratio(languages, asked),
            "asked": asked,
            "apart": row_sizes(pairs.matrix(apart) @ agree),
            "best_sense": pairs.max(row_sizes(agree)),
            "expected": pairs.mean(row_sizes(agree).astype(np.float32), share),
            "rare": binary(pairs.matrix() @ shared) @ self.rarity,
            "cosine": pairs.max(cosine),
        }
        # Some wordnets were made with more care than others.
        by_language = binary(pairs.matrix() @ agree).toarray().T
        found |= {f"in.{code}": x for code, x in zip(self.languages, by_language, strict=True)}
        known = np.where(asked > 0, 1, np.nan)
        found = {f"translations.{name}": x * known for name, x in found.items()}
        return found | {"translations.covered": row_sizes(self.covered)[synset]}


def _english_name(code: str) -> str:
    """Of a language. A user's table may give that in place of a code."""
    import iso639

    try:
        return iso639.Language.match(code).name.partition(" (")[0]
    except iso639.LanguageNotFoundError:
        return code.title()
