"""Gold data as the experiments and the fitting see it."""

import random
from collections.abc import Iterator, Sequence
from itertools import chain

from more_itertools import chunked, map_reduce

from kb_analytics.doc import Span
from kb_analytics.evaluation.metrics.ranking import is_multiword
from kb_analytics.evaluation.substitutes import SentenceGold
from kb_analytics.papers.substitutability import FREQUENT, split_sentences
from kb_analytics.substitutes.features import Target
from kb_analytics.substitutes.substituter import Substituter
from kb_cypher import Progress
from kb_loaders.english.spelling import normalise
from kb_loaders.gold.datasets import Dataset
from kb_loaders.gold.instances import Instance


def sampled(instances: Sequence[Instance], size: int | None, seed: int) -> Sequence[Instance]:
    if size is None or size >= len(instances):
        return instances
    return random.Random(seed).sample(instances, size)


def held_out_part(instances: Sequence[Instance]) -> list[Instance]:
    """The paper's test sentences: of each frequent target, the 40% that `-k nmi` does not see."""

    def word(instance: Instance) -> str:
        return f"{normalise(instance.lemma)}.{instance.pos}"

    ordered = sorted(instances, key=lambda instance: (instance.target, instance.id))
    return [
        instance
        for target, found in sorted(map_reduce(ordered, word).items())
        if len(found) >= FREQUENT
        for instance in split_sentences(found, target)[1]
    ]


def cases(
    data: Dataset, substituter: Substituter, progress: Progress
) -> Iterator[tuple[Target, SentenceGold]]:
    """Each sentence with its gold. SWORDS leaves the lemma to the system; the others give it."""
    instances = sorted(data.instances, key=lambda instance: instance.target)
    spans = (
        Span(i.text, i.start, i.end, i.pos, None if data.judged else normalise(i.lemma))
        for i in instances
    )
    targets = chain.from_iterable(map(substituter.marked, chunked(spans, 256)))
    for done, (instance, target) in enumerate(zip(instances, targets, strict=True), 1):
        gold: dict[str, float] = {}
        for substitute, weight in instance.gold.items():
            lemma = substituter.lemma(substitute, instance.pos)
            if weight and lemma != target.token.lemma:
                gold[lemma] = max(gold.get(lemma, 0), weight)
        pool = (c for c in data.pools[instance.lemma, instance.pos] if not is_multiword(c))
        yield (
            target,
            SentenceGold(
                gold,
                published={s: w for s, w in instance.gold.items() if w and not is_multiword(s)},
                pool={candidate: substituter.lemma(candidate, instance.pos) for candidate in pool},
            ),
        )
        progress("Ranking substitutes", done, len(instances))
