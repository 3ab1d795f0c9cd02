"""Measuring places against those that lexicographers chose."""

import logging

from kb.api.matching import match_synsets
from kb.api.placing import placer
from kb.errors import InputError
from kb.results.placing import PlaceScore
from kb.results.table import Table
from kb.session import Session
from kb.settings import Location, absolute
from kb_analytics.evaluation.places import scores
from kb_analytics.placement import Entry, Place
from kb_loaders.gold.places import read_place_gold

log = logging.getLogger("kb")


def evaluate_places(session: Session, gold: Location) -> Table[PlaceScore]:
    """Score `place` on SemEval-2016 task 14, beside the task's baseline.

    Args:
        gold: NAME.data.tsv, with NAME.key.tsv beside it. Its senses are WordNet 3.0's.

    Raises:
        InputError: The gold cannot be read, or the WordNet has none of its senses.
    """
    instances = read_place_gold(absolute(gold))
    ids = match_synsets(session, (one.synset for one in instances))
    if not (known := [one for one in instances if one.synset in ids]):
        raise InputError(f"The loaded WordNet has none of the senses in {gold}. Load WordNet 3.0.")
    if lacking := len(instances) - len(known):
        log.warning("Left out %d entries whose senses this WordNet lacks.", lacking)
    find = session.snapshot.synsets.find
    entries = [Entry(one.word, one.pos, one.definition) for one in known]
    right = [Place(find(ids[i.synset]), "synonym" if i.is_synonym else "kind", 1.0) for i in known]
    session.progress("Placing", 0, None)
    return Table(PlaceScore(**row) for row in scores(placer(session), entries, right))
