"""Why a word has its weight in a synset."""

from dataclasses import dataclass

import numpy as np

from kb_analytics.attachments.candidates import Candidates, words_with_targets
from kb_analytics.attachments.model import Classifier
from kb_analytics.attachments.naming import topic
from kb_analytics.attachments.scorer import AttachmentScorer
from kb_analytics.attachments.witnesses.testimony import testimony
from kb_analytics.papers import families
from kb_analytics.sparse import Floats, Ints, row
from kb_analytics.threads import on_one_thread
from kb_loaders.english.ids import word_name

TOPICS = {
    "members": "its likeness to the members",
    "target": "its tie to the words that proposed it",
    "gloss": "its likeness to the definition",
    "examples": "its fit in the example sentences",
    "hypernyms": "its likeness to the hypernyms",
    "hyponyms": "its likeness to the hyponyms",
    "siblings": "its likeness to the sister senses",
    "mentions": "its use in nearby definitions and phrases",
    "derived": "its likeness to words derived from the members",
    "spelling": "its spelling beside the members'",
    "word": "the word's frequency, part of speech and number of paraphrases",
    "sense": "the sense's size, field and frequency",
    "senses": "the word's own senses, and how they stand to this one",
    "name": "how the sense model reads the word beside the synset",
    "thesaurus": "its place beside the members in the thesaurus",
    "translations": "the translations that it shares with the synset",
    "pack": "PPDB's score and entailment label",
    "ppdb": "its paraphrase scores with the extended synset",
    "distrib": "its vector beside the synset's",
    "lesk": "its paraphrase scores with the definition's words",
    "addcos": "its fit in the example sentences",
}


@dataclass(frozen=True)
class Reasons:
    word: str
    synset: str
    definition: str
    members: list[str]
    weight: float
    withheld: str | None
    paraphrased_members: list[str]
    paraphrased_gloss_words: list[str]
    paraphrased_neighbours: list[str]
    example: str | None
    factors: list[tuple[str, float, str]]
    rivals: list[tuple[str, float, bool, str]]
    witnesses: list[str]


@on_one_thread()  # OpenMP's threads would hang a process that was forked
def explain(scorer: AttachmentScorer, word_id: str, synset_id: str, *, train: bool) -> Reasons:
    snapshot, background = scorer.snapshot, scorer.background
    ids, synset = snapshot.words.positions([word_id]), snapshot.synsets.find(synset_id)
    ids = ids[ids >= 0]  # a word may be known only from a review or an inventory
    model = scorer.classifier(ids, members=True, train=train)
    candidates = Candidates(snapshot, words_with_targets(snapshot, ids))
    X = model.features(scorer.background, candidates) if len(candidates) else model.typical[:0]
    weights = model.weights(X).astype(float).round(3).tolist() if len(candidates) else []
    pair = next(iter(np.flatnonzero(candidates.pair_synset == synset).tolist()), None)

    def paraphrased(words: Ints) -> list[str]:
        linked = np.intersect1d(words, candidates.words.links.indices)
        return [snapshot.names[word] for word in linked.tolist()]

    members = row(snapshot.members, synset)[0]
    withheld: str | None
    if word_id in (snapshot.words[member] for member in members):
        withheld = "it is a member already"
    elif pair is None:
        withheld = "it is a paraphrase of no member"
    else:
        (withheld,) = scorer.screen.faults(ids, np.array([synset]))
    others = sorted(set(range(len(candidates))) - {pair}, key=lambda other: -weights[other])
    return Reasons(
        word=word_name(word_id),
        synset=snapshot.synset_names[synset],
        definition=snapshot.definitions[synset],
        members=[snapshot.names[member] for member in members.tolist()],
        weight=0.0 if pair is None else weights[pair],
        withheld=withheld,
        paraphrased_members=paraphrased(members),
        paraphrased_gloss_words=paraphrased(row(background.glosses, synset)[0]),
        paraphrased_neighbours=paraphrased(
            np.setdiff1d(row(background.extended, synset)[0], members)
        ),
        example=_best_example(scorer, candidates, synset) if len(ids) else None,
        factors=[] if pair is None else _factors(model, X[pair]),
        rivals=[
            (
                snapshot.synset_names[candidates.pair_synset[other]],
                weights[other],
                bool(candidates.is_member[other]),
                snapshot.definitions[candidates.pair_synset[other]],
            )
            for other in others[:5]
        ],
        witnesses=(
            list(testimony(model.extractor, scorer.background, candidates, pair))
            if model.extractor and pair is not None
            else []
        ),
    )


def _best_example(scorer: AttachmentScorer, candidates: Candidates, synset: int) -> str | None:
    """The sentence of this sense in which the word has the highest AddCos."""
    background = scorer.background
    usages = row(background.usages.of_synset, synset)[0]
    usages = usages[~background.usages.reveal(usages, candidates.words.ids.repeat(len(usages)))]
    if not len(usages):
        return None
    fits = families.fit_in(background, candidates, np.zeros(len(usages), int), usages)
    best = usages[np.nan_to_num(fits, nan=-1).argmax()]
    return background.usages.texts[background.usages.sentence[best]]


def _factors(model: Classifier, x: Floats) -> list[tuple[str, float, str]]:
    """Each topic's Shapley value, sampled (Štrumbelj and Kononenko 2014), greatest first.

    A typical candidate is turned into this one a topic at a time, in random order, and each topic
    is credited with the change in log-odds. So the effects add up to the whole difference.
    """
    topics, topic_of = np.unique([topic(name) for name in model.names], return_inverse=True)
    starts = np.tile(model.typical, (4, 1))
    turns = np.random.default_rng(0).random((len(starts), len(topics))).argsort(axis=1)
    steps = np.arange(len(topics) + 1)
    turned = turns[:, None, topic_of] < steps[None, :, None]
    paths = np.where(turned, x, starts[:, None, :])
    log_odds = model.estimator.decision_function(paths.reshape(-1, len(x))).reshape(len(starts), -1)
    effects = np.take_along_axis(np.diff(log_odds, axis=1), turns, axis=1).mean(axis=0)
    return [
        (str(topics[i]), round(float(effects[i]), 2), TOPICS[topics[i]])
        for i in np.argsort(-np.abs(effects).round(2), kind="stable")
    ]
