"""All-words disambiguation against people's sense tags (Raganato et al. 2017)."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from more_itertools import map_reduce
from sklearn.metrics import roc_auc_score

from kb_analytics.doc import Span, Token
from kb_analytics.evaluation.bootstrap import interval
from kb_analytics.senses.model import Ambiguity
from kb_analytics.senses.reader import Reader
from kb_analytics.sparse import Bools, Floats

CONFIDENT = 0.9
DEVELOPMENT = "semeval2007"  # by custom, the set on which choices are made


class SenseGold(NamedTuple):
    id: str  # it begins with the name of its set
    span: Span  # with its lemma and part of speech
    synsets: set[int]


Answers = list[tuple[int, float] | None]  # a synset and its probability, for each instance


def scores(reader: Reader, gold: Sequence[SenseGold]) -> Iterator[dict[str, Any]]:
    spans = [instance.span for instance in gold]
    senses = [reader.snapshot.senses_of(f"{span.lemma}.{span.pos}") for span in spans]
    first: Answers = [(own[0].synset, 0) if own else None for own in senses]
    tagged = [{sense.synset for sense in own if sense.frequency} for own in senses]

    sets = np.array([instance.id.partition(".")[0] for instance in gold])
    parts = {
        "all": np.ones(len(gold), bool),
        "development": sets == DEVELOPMENT,
        "the rest": (sets != DEVELOPMENT) & (DEVELOPMENT in sets),
        "not the first sense": ~_right(first, gold),
        "unseen in SemCor": np.array(
            [not g.synsets & t for g, t in zip(gold, tagged, strict=True)]
        ),
    }
    places = [Span(span.text, span.start, span.end) for span in spans]
    tokens = [doc.tokens[0] for doc in reader.read(spans)]
    doubts = np.array([_doubts(reader, *pair) for pair in zip(tokens, gold, strict=True)])
    systems = {
        ("first sense", "lemma"): first,
        ("kb", "lemma"): [_answer([token]) for token in tokens],
        ("kb", "place"): [_answer(doc.tokens) for doc in reader.read(places)],
        ("kb", "text"): _from_raw_text(reader, spans),
    }
    sentences = np.array([span.text for span in spans])
    for (system, given), answers in systems.items():
        answered = [answer is not None for answer in answers]
        confident = [answer is not None and answer[1] >= CONFIDENT for answer in answers]
        rows = np.column_stack([_right(answers, gold), answered, confident])
        for part, chosen in parts.items():
            if chosen.any():
                about: dict[str, Any] = {"system": system, "given": given, "part": part}
                if (system, given) == ("kb", "lemma"):
                    about["missing_auc"] = _told_apart(doubts[chosen])
                yield about | _measures(rows[chosen], sentences[chosen])


def _answer(tokens: Sequence[Token]) -> tuple[int, float] | None:
    """A sense that WordNet lacks is a wrong answer, whatever its place."""
    answers = (
        (t.sense.synset if t.sense.new < 0 else -1, t.probability) for t in tokens if t.sense
    )
    return next(answers, None)


def _doubts(reader: Reader, token: Token, gold: SenseGold) -> tuple[float, float]:
    """`missing` as it is, and with the right senses hidden. NaN if no other sense is left."""
    others = (sense for sense in token.senses if sense.synset not in gold.synsets or sense.new >= 0)
    words = list(map_reduce(others, lambda sense: sense.word, reducefunc=tuple).values())
    if not words:
        return np.nan, np.nan
    (hidden,) = reader.model.weigh(token.sentence, [Ambiguity(token.at, words)])
    return token.missing, hidden.missing


def _told_apart(doubts: Floats) -> float | None:
    pairs = doubts[~np.isnan(doubts[:, 0])]
    is_hidden = np.tile([False, True], len(pairs))
    return float(roc_auc_score(is_hidden, pairs.ravel())) if len(pairs) else None


def _from_raw_text(reader: Reader, spans: Sequence[Span]) -> Answers:
    """The first word that overlaps each instance. One that was passed over has no answer."""
    texts = list(dict.fromkeys(span.text for span in spans))
    found = {doc.text: doc.tokens for doc in reader.read(texts)}
    return [
        _answer([c for c in found[m.text] if any(a < m.end and b > m.start for a, b in c.spans)])
        for m in spans
    ]


def _right(answers: Answers, gold: Sequence[SenseGold]) -> Bools:
    return np.array([bool(a and a[0] in g.synsets) for a, g in zip(answers, gold, strict=True)])


def _measures(rows: Bools, sentences: np.ndarray) -> dict[str, Any]:
    right, answered, confident = rows.T
    low, high = interval(rows, _f1, sentences)
    return {
        "instances": len(rows),
        "precision": float(right.sum() / max(answered.sum(), 1)),
        "recall": float(right.mean()),
        "f1": _f1(rows),
        "low": low,
        "high": high,
        "confident": int(confident.sum()),
        "confident_right": float(right[confident].mean()) if confident.any() else None,
    }


def _f1(rows: Bools) -> float:
    right, answered, _ = rows.sum(axis=0)
    return float(2 * right / (answered + len(rows)))
