"""What the witnesses say of one pair, in words that a lexicographer could cite."""

from collections.abc import Iterator, Sequence

import numpy as np

from kb_analytics.attachments.background import Background
from kb_analytics.attachments.bags import unpack
from kb_analytics.attachments.candidates import Candidates
from kb_analytics.attachments.witnesses import own_senses
from kb_analytics.attachments.witnesses.encodings import Encodings
from kb_analytics.attachments.witnesses.features import FeatureExtractor, pack_features
from kb_analytics.attachments.witnesses.thesaurus import linked_to
from kb_analytics.attachments.witnesses.translations import Translations
from kb_analytics.thesaurus import Thesaurus

MOST = 5  # names in a list
STANDINGS = {
    "above": "is just above this one, so the word may be broader",
    "below": "is just below this one, so the word may be narrower",
    "beside": "is a sister of this one",
    "shares_member": "shares a member with this one",
}


def testimony(
    extractor: FeatureExtractor, background: Background, candidates: Candidates, pair: int
) -> Iterator[str]:
    if extractor.translations:
        yield from _translated(extractor.translations, candidates, pair)
    if extractor.thesaurus:
        yield from _listed(extractor.thesaurus, candidates, pair)
    yield from _own_sense(extractor.encodings, background, candidates, pair)
    score, equivalent = (x[pair] for x in pack_features(candidates).values())
    if not np.isnan(score):
        yield f"PPDB scores it {score:.1f} as a paraphrase of a member"
    if not np.isnan(equivalent):
        yield f"PPDB labels it as {'' if equivalent else 'not '}equivalent to a member"


def _translated(translations: Translations, candidates: Candidates, pair: int) -> Iterator[str]:
    senses = np.flatnonzero(candidates.other_senses[0].index == pair)
    agreeing = (translations.shared(candidates)[senses] @ translations.language).sum(axis=0)
    names = [translations.names[n] for n in np.argsort(-agreeing, kind="stable") if agreeing[n]]
    if names:
        yield f"the same word in {_series(list(dict.fromkeys(names)))}"


def _listed(thesaurus: Thesaurus, candidates: Candidates, pair: int) -> Iterator[str]:
    bag = unpack(candidates.snapshot.members, candidates)
    own = bag.pairs.index == pair
    links, members = linked_to(thesaurus, candidates, bag)[own], bag.words[own]
    if linked := [candidates.snapshot.names[member] for member in members[links > 0].tolist()]:
        yield f"listed with {_series(linked)} in the thesaurus"
    elif (links == 0).any():
        yield "listed with no member in the thesaurus"


def _own_sense(
    encodings: Encodings, background: Background, candidates: Candidates, pair: int
) -> Iterator[str]:
    snapshot, (pairs, own, _) = candidates.snapshot, candidates.other_senses
    if (at := pairs.argmax(np.add(*own_senses.cosines(encodings, candidates)))[pair]) < 0:
        return
    related = own_senses.relations(background, candidates)
    standing = next((text for name, text in STANDINGS.items() if related[name][at]), "is nearest")
    name, definition = snapshot.synset_names[own[at]], snapshot.definitions[own[at]]
    yield f"its own sense {name} {standing}: {definition}"


def _series(names: Sequence[str]) -> str:
    *first, last = names if len(names) <= MOST + 1 else [*names[:MOST], f"{len(names) - MOST} more"]
    return f"{', '.join(first)} and {last}" if first else last
