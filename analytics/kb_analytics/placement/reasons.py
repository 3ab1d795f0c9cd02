"""What speaks for a place, in words that a lexicographer could check."""

from collections.abc import Iterator

import numpy as np

from kb_analytics.placement.candidates import Candidates
from kb_analytics.sparse import row
from kb_loaders.english.spelling import normalise

MOST = 3  # names in a list


def of_place(candidates: Candidates, synset: int) -> Iterator[str]:
    snapshot, evidence = candidates.snapshot, candidates.evidence
    members = set(map(normalise, snapshot.lemmas[synset]))
    at = np.flatnonzero(candidates.synsets == synset)
    if evidence.definition and len(at) and (mention := candidates.mention(at[0])):
        words = " ".join(evidence.definition.forms[n] for n in mention.at)
        chance = mention.probabilities[[sense.synset == synset for sense in mention.senses]].sum()
        yield f'its definition says "{words}", in this sense with a chance of {chance:.2f}'
    if normalise(evidence.entry.word) in members:
        yield "WordNet lists the word in this synset"
    if members.intersection(candidates.head[:1]):
        yield f'the word is built on "{candidates.head[0]}"'
    for kind, names in (
        ("synonyms", evidence.entry.synonyms),
        ("paraphrases", candidates.paraphrases),
    ):
        if shared := [name for name in names if normalise(name) in members]:
            yield f"its {kind} include {', '.join(shared[:MOST])}"

    children = row(candidates.index.children, synset)[0]
    for name, like in ("gloss", "its definition is like"), ("use", "it is used like"):
        near, votes = candidates.votes[name]
        near = near[np.argsort(-votes, kind="stable")]
        if synset in near:
            yield f"{like} this synset, number {near.tolist().index(synset) + 1} by nearness"
        if len(kinds := near[np.isin(near, children)][:MOST]):
            yield f"{like} {', '.join(snapshot.synset_names.take(kinds))}, just below this synset"
