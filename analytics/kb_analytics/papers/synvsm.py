"""Syn.VSM (Thater, Fürstenau and Pinkal 2011), the filtering paper's syntactic ranker.

A word's basic vector holds its positive PMI with each (relation, word) that a parsed corpus links
it to. In a sentence, each word c that the target is linked to by a relation r keeps the target's
dimensions (r, w), weighted by cos(c, w). The score is the cosine of the sum of those vectors with
the substitute's basic vector.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from kb_analytics.doc import Token
from kb_analytics.embeddings.vectors import unit
from kb_analytics.errors import AnalysisError
from kb_analytics.snapshot import Index
from kb_analytics.sparse import Floats, Ints, from_edges, row
from kb_analytics.substitutes.features import Target

Link = tuple[str, str]  # a relation, such as "obj" or its inverse "obj-1", and the other word


@dataclass(frozen=True)
class DependencyVectors:
    words: Index
    relations: Index
    vectors: csr_array  # words × dimensions, in unit rows
    relation: Ints  # of each dimension
    word: Ints

    def of(self, lemmas: Iterable[str]) -> csr_array:
        """Basic vectors. Zeros for a word that the corpus lacks."""
        rows = self.words.positions(lemmas)
        return csr_array(self.vectors[rows] * (rows >= 0)[:, None])

    def in_context(self, lemma: str, links: Sequence[Link]) -> Floats:
        """The target's contextualised vector, or its basic one if the links license nothing."""
        dimensions, basic = row(self.of([lemma]), 0)
        relations = self.relations.positions(relation for relation, _ in links)
        alike = self.vectors[self.word[dimensions]] @ self.of(word for _, word in links).T
        licensed = (alike.toarray() * (self.relation[dimensions, None] == relations)).sum(axis=1)
        vector = np.zeros(self.vectors.shape[1], np.float32)
        vector[dimensions] = basic * licensed if licensed.any() else basic
        return unit(vector)


def dependency_vectors(links: Iterable[tuple[str, Link]]) -> DependencyVectors:
    """Count each word's links. Every link is expected twice, once from each end."""
    counts = Counter(links)
    if not counts:
        raise AnalysisError("The corpus holds no dependencies. Give a larger one.")
    words = Index.of(sorted({word for word, _ in counts}))
    dimensions = {link: number for number, link in enumerate(sorted({link for _, link in counts}))}
    relations = Index.of(sorted({relation for relation, _ in dimensions}))
    rows = words.positions(word for word, _ in counts)
    columns = np.array([dimensions[link] for _, link in counts])
    relation = relations.positions(relation for relation, _ in dimensions)
    seen = np.array([*counts.values()], float)

    # PMI within a relation: log P(w, w' | r) / (P(w | r) P(w' | r)).
    of_relation = relation[columns]
    _, pair = np.unique(rows.astype(np.int64) * len(relations) + of_relation, return_inverse=True)
    margins = [np.bincount(group, seen)[group] for group in (of_relation, pair, columns)]
    pmi = np.log(seen * margins[0] / (margins[1] * margins[2])).clip(0)
    lengths = np.sqrt(np.bincount(rows, pmi**2)).clip(1e-9)
    vectors = from_edges(rows, columns, (len(words), len(dimensions)), pmi / lengths[rows])
    return DependencyVectors(
        words, relations, vectors, relation, words.positions(word for _, word in dimensions)
    )


@dataclass(frozen=True)
class SynVSM:
    vectors: DependencyVectors
    links: Callable[[Token], Sequence[Link]]  # the target's, in the parse of its sentence

    def __call__(self, target: Target, lemmas: Sequence[str], drawn: bool) -> Floats:
        token = target.token
        return self.vectors.of(lemmas) @ self.vectors.in_context(token.lemma, self.links(token))
