"""Why a sense of a word has its weight at a place."""

from collections.abc import Iterable

import numpy as np

from kb.api.offence import offensive_words
from kb.api.placing import MOST, PLACES, completed, entry_of, nothing_known, placer
from kb.errors import NotFound
from kb.results.attachments import Explanation, Rival
from kb.results.table import Table
from kb.session import Session
from kb_analytics.placement import Entry, Place
from kb_analytics.sparse import row
from kb_loaders.english.ids import pos_of, word_name
from kb_loaders.english.spelling import normalise
from kb_loaders.entries import checked_term

MODELS = ("placement", "given")  # of stored places


def is_about_a_place(session: Session, word: str, synset: int, model: str) -> bool:
    """Whether the pair is one that `place` weighs, and not a proposal of the classifier's."""
    overlay, snapshot, name = session.overlay, session.snapshot, normalise(word)
    if (model in MODELS and model not in overlay.models) or overlay.new_senses.find(word) >= 0:
        return True
    id = f"{name}.{pos_of(snapshot.synsets[synset])}"
    at, own = snapshot.words.find(id), overlay.new_senses.of_word(id)
    if synset in overlay.proposed_synsets(at, model):
        return False
    if at < 0:
        return bool(own) or f"{name}.x" in snapshot.words
    if snapshot.in_wordnet[at]:
        return synset in overlay.new_senses.synsets[own.start : own.stop]
    members, paraphrases = row(snapshot.members, synset)[0], row(snapshot.links, at)[0]
    return bool(own or session.bundle) or (
        not np.isin(members, paraphrases).any()
        and session.settings.encoder.exists()
        and any(p.synset == synset for p in placer(session).places([Entry(name, pos_of(id))])[0])
    )


def explain_place(
    session: Session, word: str, synset: int, definition: str | None, examples: str | Iterable[str]
) -> Explanation:
    """Of the word's sense that fits the synset best, if a glossary gives it several."""
    ranker, snapshot, senses = placer(session), session.snapshot, session.overlay.new_senses
    pos = pos_of(snapshot.synsets[synset])
    if (at := senses.find(word)) >= 0:
        sense = senses[at]
        entries = [
            Entry(word_name(sense.word), pos, sense.definition, sense.examples, sense.synonyms)
        ]
    else:
        fields = {"word": word, "pos": pos, "definition": definition, "examples": examples}
        entries = completed(session, entry_of(checked_term(fields)))

    def own(places: list[Place]) -> Place:
        return next((one for one in places if one.synset == synset), Place(synset, "", 0.0))

    ranked = zip(entries, ranker.places(entries, MOST), strict=True)
    entry, places = max(ranked, key=lambda pair: own(pair[1]).weight)
    if not places:
        raise NotFound(nothing_known(entry.word))
    place, names, name = own(places), snapshot.synset_names, normalise(entry.word)
    return Explanation(
        word=entry.word,
        synset=names[synset],
        definition=snapshot.definitions[synset],
        members=snapshot.lemmas[synset],
        model=MODELS[0],
        weight=place.weight,
        withheld=None if place.relation else "too little points to this synset",
        paraphrased_members=[],
        paraphrased_gloss_words=[],
        paraphrased_neighbours=[],
        offensive_words=offensive_words(
            session, snapshot.synsets[synset], [entry.word, *snapshot.lemmas[synset]], []
        ),
        example=None,
        factors=Table(),
        rivals=Table(
            Rival(
                names[at],
                weight,
                name in map(normalise, snapshot.lemmas[at]),
                snapshot.definitions[at],
            )
            for at, _, weight in places[: PLACES + 1]
            if at != synset
        ),
        witnesses=ranker.reasons(entry, place),
        relation=place.relation or "synonym",
    )
