"""Looking at words and synsets."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np

from kb.api.matching import (
    SUGGESTIONS,
    find_model,
    find_new_sense,
    find_synset,
    find_words,
    match_words,
    near_words,
    single_edits,
)
from kb.errors import NotFound
from kb.references import is_new_sense, is_synset
from kb.results.looking import (
    Paraphrase,
    Rejection,
    Relation,
    Sense,
    StandingPlace,
    Synset,
    WeightedSynset,
    WeightedWord,
    Word,
    WordCluster,
)
from kb.results.table import Table
from kb.session import Session
from kb_analytics.offensive import is_offensive_word, offends_beside, offends_in, offensive_members
from kb_analytics.snapshot import NewSense, Overlay, Snapshot
from kb_analytics.snapshot.new_senses import MODERN
from kb_analytics.snapshot.results import DIGITS
from kb_analytics.sparse import entries, row
from kb_loaders import entailment
from kb_loaders.english.ids import pos_of, word_name
from kb_loaders.english.offence import is_tainted
from kb_loaders.english.spelling import normalise, unaccented

POINTERS = {"synonym": "synonym_of", "kind": "hypernym", "similar": "similar_to"}

log = logging.getLogger("kb")


def show(
    session: Session,
    text: str,
    pos: str | None = None,
    *,
    model: str | None = None,
    junk: bool = False,
    wordnet_only: bool = False,
) -> Table[Word] | Synset:
    """Return `synset(text)` if the text is written as a synset is, and else `words(text)`.

    Args:
        text: A word or a synset.
        pos: Only this part of speech: n, v, a or r.
        model: The model whose proposals count: `default` if it has any, and else all.
        junk: Keep fragments, foreign words and misprints among the paraphrases.
        wordnet_only: Leave out the new senses of glossaries.

    Raises:
        NotFound: There is no such word, synset or model.
    """
    session = session.keeping_to_wordnet(wordnet_only)
    if is_synset(text) or is_new_sense(text):
        return synset(session, text, model=model)
    return words(session, text, pos, model=model, junk=junk)


def words(
    session: Session,
    text: str,
    pos: str | None = None,
    *,
    model: str | None = None,
    junk: bool = False,
    wordnet_only: bool = False,
) -> Table[Word]:
    """Return the words that a text names or is a form of.

    Args:
        text: Such as `Bug`, `bug.n`, `teeth` or `ice_cream`.
        pos: Only this part of speech: n, v, a or r.
        model: The model whose proposals count: `default` if it has any, and else all.
        junk: Keep fragments, foreign words and misprints among the paraphrases.
        wordnet_only: Leave out the new senses of glossaries.

    Raises:
        NotFound: There is no such word or model. The message suggests near words.
    """
    session = session.keeping_to_wordnet(wordnet_only)
    ids, model = _headwords(session, text, pos, junk), find_model(session, model)
    return Table(_word(session.overlay, word, model, junk) for word in ids)


def synset(
    session: Session, text: str, *, model: str | None = None, wordnet_only: bool = False
) -> Synset:
    """Return a synset with its members, relations and proposals.

    Args:
        text: Its name (`bug.n.01`), id (`02236355-n`) or a sense key (`bug%1:05:02::`), or the
            id of a new sense.
        model: The model whose proposals count: `default` if it has any, and else all.
        wordnet_only: Leave out the new senses of glossaries.

    Raises:
        NotFound: There is no such synset or model.
    """
    session = session.keeping_to_wordnet(wordnet_only)
    if is_new_sense(text):
        return Synset(**_new_sense_fields(session.overlay, find_new_sense(session, text)))
    at = session.snapshot.synsets.find(find_synset(session, text))
    fields = _synset_fields(session.overlay, at, find_model(session, model))
    return Synset(**fields, offensive=bool(session.snapshot.is_offensive[at]))


def _headwords(session: Session, text: str, pos: str | None, junk: bool) -> list[str]:
    """The words that a text means. One that WordNet spells otherwise leads to that spelling."""
    overlay, snapshot, form = session.overlay, session.snapshot, normalise(text)
    ids = match_words(session, [text], pos)[text]
    if junk or form in ids or any(map(overlay.senses_of, ids)):
        return find_words(session, text, pos)
    plain = unaccented(form)
    spellings = plain, *(re.sub("[- ]", joint, plain) for joint in " -"), re.sub("[- ]", "", plain)
    for found in match_words(session, spellings, pos).values():
        if known := list(filter(snapshot.senses_of, found)):
            log.info("Reading %r as %s, as WordNet spells it.", text, " and ".join(known))
            return known
    is_misprint = ids and all(
        _is_junk(overlay, id) and id not in overlay.verdicts_by_word for id in ids
    )
    if is_misprint and (
        meant := [w for w in near_words(snapshot, form) if w in single_edits(form)]
    ):
        raise NotFound(
            f"{text!r} is known only as junk among the paraphrases, which --junk shows. "
            f"Did you mean {', '.join(meant[:SUGGESTIONS])}?"
        )
    return find_words(session, text, pos)


def _is_junk(overlay: Overlay, word: str) -> bool:
    return overlay.is_junk(overlay.snapshot.words.find(word))


def _synset_fields(overlay: Overlay, at: int, model: str | None) -> dict[str, Any]:
    snapshot, verdicts = overlay.snapshot, overlay.verdicts_by_synset.get(at, [])
    accepted, marked = accepted_forms(overlay, at), offensive_members(snapshot, at)
    marked |= {word_name(v.word) for v in overlay.accepted(at) if offends_in(snapshot, v.word, at)}
    members = snapshot.lemmas[at] + accepted
    new = overlay.new_senses
    placed = [_standing_place(snapshot, new[position]) for position in new.at(at)]
    marked |= {normalise(one.word) for one in placed if one.offensive and one.word in accepted}
    return {
        "id": snapshot.synsets[at],
        "name": snapshot.synset_names[at],
        "pos": pos_of(snapshot.synsets[at]),
        "lexname": snapshot.lexnames[at] or None,
        "definition": snapshot.definitions[at],
        "examples": snapshot.examples[at],
        "members": members,
        "accepted": accepted,
        "relations": _relations(snapshot, at),
        "proposals": Table(
            WeightedWord(word_name(word), weight, offensive=offends_in(snapshot, word, at))
            for word, weight in undecided_words(overlay, at, model).items()
        ),
        "rejected": Table(
            Rejection(v.form, v.verdict, v.by, v.note or None)
            for v in verdicts
            if v.verdict != "accept"
        ),
        "offensive_members": [member for member in members if normalise(member) in marked],
        "new_senses": Table(sorted(placed, key=lambda one: (-one.weight, one.word))),
    }


def _new_sense_fields(overlay: Overlay, sense: NewSense) -> dict[str, Any]:
    place = _standing_place(overlay.snapshot, sense)
    return {
        "id": sense.id,
        "name": sense.id,
        "pos": pos_of(sense.word),
        "lexname": overlay.snapshot.lexnames[sense.synset] or None,
        "definition": sense.definition,
        "examples": sense.examples,
        "members": [sense.form, *sense.synonyms],
        "accepted": [],
        "relations": Table(
            [Relation(POINTERS[sense.relation], place.synset, place.name, None, None)]
        ),
        "proposals": Table(),
        "offensive": sense.is_offensive,
        "offensive_members": [sense.form] * sense.is_offensive
        + [synonym for synonym in sense.synonyms if is_tainted(normalise(synonym))],
        "source": sense.source,
        "place": place,
    }


def _standing_place(snapshot: Snapshot, sense: NewSense) -> StandingPlace:
    return StandingPlace(
        sense=sense.id,
        word=sense.form,
        source=sense.source,
        model_written=sense.source == MODERN,
        synset=snapshot.synsets[sense.synset],
        name=snapshot.synset_names[sense.synset],
        relation=sense.relation,
        weight=sense.weight,
        accepted=sense.verdict == "accept",
        offensive=sense.is_offensive,
    )


def accepted_forms(overlay: Overlay, synset: int) -> list[str]:
    forms = {sense.word: sense.form for sense in overlay.new_senses.members.get(synset, ())}
    forms |= {verdict.word: verdict.form for verdict in overlay.accepted(synset)}
    return sorted(forms.values(), key=str.lower)


def undecided_words(overlay: Overlay, synset: int, model: str | None) -> dict[str, float]:
    """The weight of each word id that is proposed for a synset and has no verdict, best first."""
    decided = {verdict.word for verdict in overlay.verdicts_by_synset.get(synset, ())}
    weights = overlay.proposed_words(synset, model)
    ranked = ((overlay.snapshot.words[word], weight) for word, weight in weights.items())
    ordered = sorted(ranked, key=lambda pair: (-pair[1], word_name(pair[0])))
    return {word: weight for word, weight in ordered if word not in decided}


def _relations(snapshot: Snapshot, synset: int) -> Table[Relation]:
    pointers = snapshot.pointers
    relations = (
        Relation(
            pointers.types[pointers.type[at]].lower(),
            snapshot.synsets[pointers.target[at]],
            snapshot.synset_names[pointers.target[at]],
            pointers.from_words[at] or None,
            pointers.to_words[at] or None,
        )
        for at in range(*pointers.offsets[synset : synset + 2])
    )
    return Table(sorted(relations, key=lambda relation: (relation.type, relation.name)))


def _word(overlay: Overlay, word: str, model: str | None, junk: bool) -> Word:
    snapshot = overlay.snapshot
    own = snapshot.senses_of(word)
    senses = Table(
        Sense(
            **_synset_fields(overlay, sense.synset, model),
            offensive=offends_in(snapshot, word, sense.synset),
            rank=sense.rank if sense in own else None,
            key=sense.key,
            count=sense.frequency if sense in own else None,
        )
        if sense.new < 0
        else Sense(
            **_new_sense_fields(overlay, overlay.new_senses[sense.new]),
            rank=None,
            key=None,
            count=None,
        )
        for sense in overlay.senses_of(word)
    )
    return Word(
        id=word,
        name=word_name(word),
        pos=pos_of(word),
        in_wordnet=bool(own),
        senses=senses,
        offensive=all(s.offensive for s in senses) if senses else is_offensive_word(snapshot, word),
        proposed_for=_proposed_for(overlay, word, model),
        paraphrases=_paraphrases(overlay, word, junk),
        clusters=Table(_clusters(overlay, word, junk)),
    )


def _proposed_for(overlay: Overlay, word: str, model: str | None) -> Table[WeightedSynset]:
    snapshot = overlay.snapshot
    decided = {verdict.synset for verdict in overlay.verdicts_by_word.get(word, ())}
    weights = overlay.proposed_synsets(snapshot.words.find(word), model)
    return Table(
        WeightedSynset(
            snapshot.synsets[at],
            snapshot.synset_names[at],
            snapshot.definitions[at],
            weights[at],
            offensive=offends_in(snapshot, word, at),
        )
        for at in sorted(weights.keys() - decided, key=lambda at: (-weights[at], at))
    )


def _paraphrases(overlay: Overlay, word: str, junk: bool) -> Table[Paraphrase]:
    snapshot = overlay.snapshot
    if (at := snapshot.words.find(word)) < 0:
        return Table()
    others, weights = row(snapshot.links, at)
    own = np.full_like(others, at)
    labels = defaultdict(list)  # by paraphrase: each edge's, and whether it runs to it
    for label, edges in snapshot.entailments.items():
        for is_forward, ends in (True, (own, others)), (False, (others, own)):
            for other in others.repeat(entries(edges, *ends).astype(int)).tolist():
                labels[other].append((label, is_forward))
    found = (
        Paraphrase(
            snapshot.names[other],
            round(weight, DIGITS),
            entailment.between(labels[other]),
            offensive=offends_beside(snapshot, snapshot.words[other], word),
        )
        for other, weight in zip(others.tolist(), weights.tolist(), strict=True)
        if junk or not overlay.is_junk(other)
    )
    return Table(sorted(found, key=lambda paraphrase: (-paraphrase.weight, paraphrase.word)))


def _clusters(overlay: Overlay, word: str, junk: bool) -> Iterator[WordCluster]:
    snapshot = overlay.snapshot
    for inventory, clusters in overlay.clusters(word).items():
        for cluster in clusters:
            if words := [id for id in cluster.words if junk or not _is_junk(overlay, id)]:
                aligned = snapshot.synset_names.take(snapshot.synsets.positions(cluster.aligned))
                rude = [word_name(id) for id in words if offends_beside(snapshot, id, word)]
                yield WordCluster(
                    inventory, cluster.name, list(map(word_name, words)), aligned, rude
                )
