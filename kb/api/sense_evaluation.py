"""Measuring the choice of sense against sense-tagged text."""

import logging

from kb.api.senses import reader
from kb.errors import InputError
from kb.loading.wordnet import SynsetFinder
from kb.results.senses import SenseScore
from kb.results.table import Table
from kb.session import Session
from kb.settings import Location, absolute
from kb_analytics.doc import Span
from kb_analytics.evaluation.senses import SenseGold, scores
from kb_loaders.gold.raganato import read_sense_gold

log = logging.getLogger("kb")


def evaluate_senses(
    session: Session, gold: Location, *, sense_model: str = "default"
) -> Table[SenseScore]:
    """Score `disambiguate` against sense-tagged text, beside the first sense.

    Args:
        gold: NAME.data.xml with NAME.gold.key.txt beside it, in Raganato et al.'s format, or a
            folder of such pairs.
        sense_model: `default`, or `large`, which needs the `encoder` extra.

    Raises:
        InputError: The gold cannot be read, or the WordNet has none of its sense keys.
    """
    instances = read_sense_gold(absolute(gold))
    tagger, find = reader(session, sense_model), SynsetFinder(session.graph)
    ids = tagger.snapshot.synsets
    known = [
        SenseGold(i.id, Span(i.text, i.start, i.end, i.pos, i.lemma), synsets)
        for i in instances
        if (synsets := set(ids.positions(filter(None, map(find, i.keys))).tolist()))
    ]
    if not known:
        raise InputError(
            f"The loaded WordNet has none of the sense keys in {gold}. Load WordNet 3.0."
        )
    if lacking := len(instances) - len(known):
        log.warning("Left out %d instances whose sense keys this WordNet lacks.", lacking)
    session.progress("Disambiguating", 0, None)
    return Table(SenseScore(**row) for row in scores(tagger, known))
