"""Scores for the places of new senses, as in SemEval-2016 task 14 (Jurgens and Pilehvar 2016)."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from kb_analytics.evaluation.bootstrap import interval
from kb_analytics.placement import Entry, Place, Placer
from kb_analytics.similarity.measures import SynsetPairs, wu_palmer
from kb_analytics.similarity.taxonomy import Taxonomy
from kb_analytics.snapshot import Snapshot
from kb_analytics.sparse import Floats
from kb_loaders.english.function_words import FUNCTION_WORDS
from kb_loaders.english.tokens import words


def scores(
    placer: Placer, entries: Sequence[Entry], gold: Sequence[Place]
) -> Iterator[dict[str, Any]]:
    """A row for each system and measure. Intervals resample the words."""
    systems = {
        "kb": placer.places(entries, 5),
        "first word, first sense": [first_word(placer.snapshot, entry) for entry in entries],
    }
    for system, ranked in systems.items():
        for measure, values in measures(placer.taxonomy, ranked, gold).items():
            low, high = interval(values, np.mean, [entry.word for entry in entries])
            figures = {"score": float(values.mean()), "low": low, "high": high}
            yield {"system": system, "measure": measure, "entries": len(gold), **figures}


def first_word(snapshot: Snapshot, entry: Entry) -> list[Place]:
    """The task's baseline: below the first sense of the definition's first noun, or verb."""
    for form in words(entry.definition.lower()):
        lemmas = snapshot.lemmatiser.lemmas(form, str(entry.pos))
        if lemmas and form not in FUNCTION_WORDS:
            return [Place(snapshot.senses_of(f"{lemmas[0]}.{entry.pos}")[0].synset, "kind", 1.0)]
    return []


def measures(
    taxonomy: Taxonomy, ranked: Sequence[Sequence[Place]], gold: Sequence[Place]
) -> dict[str, Floats]:
    """Each entry's score. One that has no place gets 0.

    The task compares the positions that the new sense would have, so a kind is one step below its
    synset. `wu_palmer_of_synsets` ignores the relations, as `first` and `in_five` do.
    """
    is_placed = np.array([bool(places) for places in ranked])
    best = [places[0] if places else right for places, right in zip(ranked, gold, strict=True)]
    a, b = (np.array([place.synset for place in some]) for some in (best, gold))
    a_below, b_below = (np.array([p.relation != "synonym" for p in some]) for some in (best, gold))
    steps = np.where((a == b) & (a_below == b_below), 0, a_below.astype(int) + b_below)
    pairs = SynsetPairs(taxonomy, a, b, np.zeros(0))
    in_five = [
        right.synset in [place.synset for place in places[:5]]
        for places, right in zip(ranked, gold, strict=True)
    ]
    found = {
        "wu_palmer": wu_palmer(pairs, steps),
        "wu_palmer_of_synsets": wu_palmer(pairs),
        "first": a == b,
        "in_five": np.array(in_five),
    }
    return {name: np.nan_to_num(x.astype(float)) * is_placed for name, x in found.items()}
