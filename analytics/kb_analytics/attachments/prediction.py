"""Weigh the candidates, a shard at a time, and write the `ATTACHED_TO` edges.

A pair's features compare it with all of the word's other candidate synsets, so the unit of work
is a candidate word with all of its targets. No pair is then computed twice.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kb_analytics.attachments.background import Background
from kb_analytics.attachments.candidates import (
    Candidates,
    in_batches,
    paraphrases_of,
    words_with_targets,
)
from kb_analytics.attachments.config import CandidateRule
from kb_analytics.attachments.model import Classifier
from kb_analytics.attachments.scorer import AttachmentScorer
from kb_analytics.attachments.screening import Screen
from kb_analytics.shards import run_shards
from kb_analytics.snapshot import stored
from kb_analytics.sparse import Bools, Ints, batches, binary, entries
from kb_cypher import Graph, Row, Writer
from kb_cypher.runs import Run

SHARD = 30_000  # triples


class Attachment(NamedTuple):
    word: str
    synset: str
    weight: float
    via: list[str]


@dataclass(frozen=True)
class Proposer:
    """The job: from a shard of candidate words to their attachments."""

    background: Background
    screen: Screen
    model: Classifier
    rule: CandidateRule
    targets: Ints | None

    def __call__(self, shard: Ints) -> list[Attachment]:
        snapshot = self.background.snapshot
        batches = in_batches(snapshot, words_with_targets(snapshot, shard))
        return [
            attachment for candidates in batches for attachment in self._attachments(candidates)
        ]

    def _attachments(self, candidates: Candidates) -> Iterator[Attachment]:
        proposes = self._proposes(candidates)
        asked = (
            proposes
            if self.targets is None
            else proposes & np.isin(candidates.target, self.targets)
        )
        pairs = np.flatnonzero(
            (candidates.best(asked.astype(np.float32)) > 0) & ~candidates.is_member
        )
        if not len(pairs):
            return
        weights = np.zeros(len(candidates))
        X = self.model.features(self.background, candidates)
        weights[pairs] = self.model.weights(X[pairs]).astype(float).round(3)
        pairs = pairs[weights[pairs] >= self.rule.min_weight]
        words, synsets = candidates.pair_word[pairs], candidates.pair_synset[pairs]
        via = proposers(candidates, proposes & np.isin(candidates.pair, pairs))
        faults = self.screen.faults(words, synsets)
        snapshot = candidates.snapshot
        for pair, word, synset, fault in zip(pairs.tolist(), words, synsets, faults, strict=True):
            if not fault:
                weight = float(weights[pair])
                yield Attachment(snapshot.words[word], snapshot.synsets[synset], weight, via[pair])

    def _proposes(self, candidates: Candidates) -> Bools:
        """The triples that the rule allows."""
        snapshot, word, target = candidates.snapshot, candidates.word, candidates.target
        allowed = np.ones(len(word), bool)
        if self.rule.min_score is not None:
            allowed &= entries(snapshot.scores, word, target) > np.float32(self.rule.min_score)
        if self.rule.skip_neighbours:
            near = entries(self.background.extended, candidates.synset, word)
            allowed &= candidates.rivals.sum(near)[candidates.rivals.index] == 0
        return allowed


def proposers(candidates: Candidates, triples: Bools) -> dict[int, list[str]]:
    """Each pair's targets: the strongest paraphrase first, then that most often in this sense."""
    pair, row = candidates.pair[triples], candidates.row[triples]
    target, synset = candidates.target[triples], candidates.synset[triples]
    weight = entries(candidates.words.links, row, target)
    share = entries(candidates.snapshot.member_shares, synset, target)
    via: dict[int, list[str]] = {}
    for triple in np.lexsort((target, -share, -weight)).tolist():
        via.setdefault(int(pair[triple]), []).append(candidates.snapshot.words[target[triple]])
    return via


def candidate_words(scorer: AttachmentScorer, targets: Sequence[str] | None) -> Ints:
    """The paraphrases of some targets, or of all, less those that are no words."""
    snapshot = scorer.snapshot
    asked = np.arange(len(snapshot.words)) if targets is None else snapshot.words.positions(targets)
    words = paraphrases_of(snapshot, asked)
    return words[~scorer.is_junk[words]]


def predict(
    graph: Graph,
    scorer: AttachmentScorer,
    classifier: Classifier,
    words: Ints,
    run: Run,
    rule: CandidateRule,
    *,
    workers: int | None,
    scheduler: str | None,
) -> None:
    """Replace what the run's targets, or all targets, proposed under its model, with `words`."""
    snapshot, progress = scorer.snapshot, scorer.snapshot.store.progress
    scope: Row = {"model": run.name, "targets": run.targets}
    costs = binary(snapshot.links[words]) @ scorer.background.polysemy
    shards = dict(enumerate(words[some] for some in batches(costs.astype(np.int64), SHARD)))
    positions = None if run.targets is None else snapshot.words.positions(run.targets)
    stored.prepare(scorer.background, scorer.screen)  # or each worker would
    job = Proposer(scorer.background, scorer.screen, classifier, rule, positions)

    earlier = graph.one("attachments/proposed-words", **scope)["words"]
    gone = set(earlier) - {snapshot.words[word] for word in words.tolist()}
    Writer(graph, batch=2_000).write("attachments/clear", list(gone), task="Clearing", **scope)

    waiting = {number: shard for number, shard in shards.items() if number not in run.finished}
    done = len(shards) - len(waiting)
    progress("Predicting", done, len(shards))
    for number, attachments in run_shards(
        job, waiting, workers=workers, scheduler=scheduler, threads=True
    ):
        with run.shard(number) as transaction:
            ids = [snapshot.words[word] for word in shards[number].tolist()]
            transaction.write("attachments/clear", rows=ids, **scope)
            rows = [list(attachment) for attachment in attachments]
            transaction.write("attachments/write", rows=rows, model=run.name, run=run.id)
        done += 1
        progress("Predicting", done, len(shards))
    run.finish()
