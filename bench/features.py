"""The mapping paper's features on arrays, beside the same features pair by pair over NLTK."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np

from bench.harness import Bench, Comparison, nltk_data, seconds
from kb.api.attachments import attachment_config, attachment_scorer
from kb.api.sources import word_vectors
from kb_analytics.attachments.candidates import in_batches, words_with_targets
from kb_analytics.attachments.usages import MOST_PER_SENSE, WINDOW
from kb_analytics.embeddings.vectors import Vectors
from kb_analytics.papers import families
from kb_analytics.snapshot import Snapshot
from kb_analytics.sparse import row
from kb_loaders.english.function_words import FUNCTION_WORDS
from kb_loaders.english.ids import pos_of, word_name
from kb_loaders.english.spelling import skeleton
from kb_loaders.english.tokens import words

WORDS = 1_500
NAMES = "ppdb.max ppdb.avg distrib lesk.max lesk.avg lesk.cnt lesk.pct addcos.max addcos.avg"


def measure(bench: Bench) -> Iterator[Comparison]:
    db = bench.db
    scorer = attachment_scorer(db, attachment_config(db, "bayes"))
    snapshot, background = scorer.snapshot, scorer.background
    ids = np.random.default_rng(0).permutation(np.flatnonzero(background.degree))[:WORDS]
    batches = list(in_batches(snapshot, words_with_targets(snapshot, np.sort(ids))))
    triples = [
        (snapshot.words[w], snapshot.words[t], snapshot.synsets[s])
        for batch in batches
        for w, t, s in zip(batch.word, batch.target, batch.synset, strict=True)
    ]
    rival = PairByPair(snapshot, word_vectors(db), nltk_data(bench))
    ours: list[families.Features] = []
    theirs: list[list[float]] = []

    def on_arrays() -> None:
        ours[:] = [families.features(background, batch, extended=False) for batch in batches]

    def pair_by_pair() -> None:
        theirs[:] = [rival.features(*triple) for triple in triples]

    times = seconds(on_arrays, repeats=2), seconds(pair_by_pair, repeats=2)
    values = np.concatenate([np.column_stack([f[name] for name in NAMES.split()]) for f in ours])
    agree = np.isclose(values, theirs, atol=1e-4, equal_nan=True).all(axis=1).mean()
    # NLTK cuts a few glosses into definition and examples at other places than we do.
    if agree < 0.98:
        raise AssertionError(f"Only {agree:.1%} of the candidates have the same features.")
    note = f"{len(triples):,} candidates, of which {agree:.2%} have all nine values the same"
    yield Comparison("Attachment features", "pair by pair over NLTK", *times, 1 / 30, note=note)


class PairByPair:
    """The formulas as the paper writes them. Paraphrases and SemCor are in dictionaries."""

    def __init__(self, snapshot: Snapshot, vectors: Vectors, data: os.PathLike[str]) -> None:
        import nltk

        nltk.data.path.insert(0, str(data))
        self.wordnet = nltk.corpus.wordnet
        self.vectors = vectors
        self.lemmas = cache(snapshot.lemmatiser.guesses)
        self.skeleton = cache(skeleton)
        self.scores = {
            word: {
                snapshot.words[other]: families.TOP_SCORE * float(weight)
                for other, weight in zip(*row(snapshot.links, number), strict=True)
            }
            for number, word in enumerate(snapshot.words)
        }
        self.tagged = defaultdict(list)
        found = snapshot.sentences
        for n, s, w, start, end in zip(
            found.sentence, found.synset, found.word, found.start, found.end, strict=True
        ):
            self.tagged[snapshot.words[w], snapshot.synsets[s]].append(
                (found.tokens[n], start, end)
            )

    def features(self, word: str, target: str, synset_id: str) -> list[float]:
        pos = pos_of(synset_id)
        synset = self.wordnet.synset_from_pos_and_offset(pos, int(synset_id[:8]))
        near = [synset, *synset.hypernyms(), *synset.hyponyms()]
        near += [*synset.instance_hypernyms(), *synset.instance_hyponyms()]
        extended = {member for other in near for member in _members(other, pos)} - {word}
        ppdb = [self.scores[word].get(member, 0.0) for member in extended]
        others = [self.scores[word].get(member, 0.0) for member in extended - {target}]
        lesk = [self.scores[word].get(d, 0.0) for d in self._content(synset, pos) - {word}]
        linked = sum(score > 0 for score in lesk)
        fits = list(self._addcos(word, target, synset, synset_id))
        return [
            *(max(others, default=np.nan), _mean(ppdb)),
            self._distrib(word, target, _members(synset, pos) - {word}),
            *(max(lesk, default=np.nan), _mean(lesk), linked, _mean([s > 0 for s in lesk])),
            *(max(fits, default=np.nan), _mean(fits)),
        ]

    def _content(self, synset: Any, pos: str) -> set[str]:
        found = set()
        for token in set(words(synset.definition().lower())) - FUNCTION_WORDS:
            ids = (f"{lemma}.{tag}" for tag in pos + "nvar" for lemma in self.lemmas(token, tag))
            found.add(next((word for word in ids if word in self.scores), ""))
        return found - {""}

    def _distrib(self, word: str, target: str, members: set[str]) -> float:
        own = self.vectors.of_words([word])[0]
        centre = sum(
            self.scores[target].get(member, 1.0) * self.vectors.of_words([member])[0]
            for member in members
        )
        return own @ centre / np.linalg.norm(centre) if own.any() and np.any(centre) else np.nan

    def _addcos(self, word: str, target: str, synset: Any, synset_id: str) -> Iterator[float]:
        s, t = self.vectors.of_words([word, target])
        key = self.skeleton(max(re.split("[- _]", word_name(word)), key=len))
        sentences = [*self._examples(target, synset), *self.tagged[target, synset_id]]
        for tokens, start, end in sentences[: MOST_PER_SENSE if s.any() else 0]:
            parts = (p for x in words(" ".join(tokens)) for p in (x, *re.split("[-_]", x)))
            if any(self.skeleton(lemma) == key for part in parts for lemma in self._forms(part)):
                continue
            window = [*tokens[max(start - WINDOW, 0) : start], *tokens[end : end + WINDOW]]
            cosines = [s @ c for c in self.vectors.of_tokens(window, context=True) if c.any()]
            if cosines:
                yield (len(cosines) * (s @ t) + sum(cosines)) / (2 * len(cosines))
            elif t.any():
                yield s @ t

    def _examples(self, target: str, synset: Any) -> Iterator[tuple[list[str], int, int]]:
        parts = word_name(target).split()
        for tokens in map(words, synset.examples()):
            for start in range(len(tokens) - len(parts) + 1):
                if all(part in self._forms(tokens[start + i]) for i, part in enumerate(parts)):
                    yield tokens, start, start + len(parts)
                    break

    def _forms(self, token: str) -> list[str]:
        form = token.lower().removesuffix("'s")
        return [lemma for pos in "nvar" for lemma in self.lemmas(form, pos)]


def _members(synset: Any, pos: str) -> set[str]:
    return {f"{name.lower().replace('_', ' ')}.{pos}" for name in synset.lemma_names()}


def _mean(values: list[Any]) -> float:
    return sum(values) / len(values) if values else np.nan
