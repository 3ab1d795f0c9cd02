"""Substitution with the encoder, beside one full-sentence pass for each candidate."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import torch
from torch.nn.utils.rnn import pad_sequence

from bench.harness import Bench, Comparison, seconds
from kb.api import ranking
from kb.gold.by_sentence import cases, sampled
from kb_analytics.evaluation.substitutes import RankingExperiment
from kb_analytics.substitutes.config import ENCODER, LANGUAGE_MODEL
from kb_analytics.substitutes.encoder import ContextEncoder
from kb_analytics.substitutes.rankers import Ranker, load_networks, with_networks
from kb_cypher import silent
from kb_loaders.gold.datasets import read_gold

SENTENCES = 50


class FullPasses(ContextEncoder):
    """The usual way: the same layers read the sentence once for each candidate, in one batch."""

    def states(self, left: list[int], words: list[list[int]], right: list[int]) -> torch.Tensor:
        sentences = [torch.tensor([*left, *word, *right]) for word in words]
        padding = self.tokenizer.pad_token_id
        tokens = pad_sequence(sentences, batch_first=True, padding_value=padding)
        output = self.model(tokens, attention_mask=tokens != padding, output_hidden_states=True)
        states = torch.stack(output.hidden_states)
        spans = (states[:, n, len(left) : len(left) + len(word)] for n, word in enumerate(words))
        return torch.stack([span.sum(dim=1) for span in spans], dim=1)


def measure(bench: Bench) -> Iterator[Comparison]:
    """Both sides are the whole ranker, with the same weights and language model."""
    if not (gold := os.environ.get("KB_BENCH_GOLD")):
        print("| Substitution with the encoder | Set KB_BENCH_GOLD to SemEval's lexsub_test.xml |")
        return
    data = read_gold(Path(gold))
    data = replace(data, instances=sampled(data.instances, SENTENCES, 0))
    substituter = ranking.substituter(bench.db, ranking.RankerOptions())
    packed, language_model = load_networks(ENCODER, LANGUAGE_MODEL)
    ours, theirs = (
        with_networks(substituter.default, [encoder, language_model])
        for encoder in (packed, FullPasses(ENCODER))
    )
    work = list(cases(data, substituter, silent))

    def run(ranker: Ranker) -> tuple[float, float]:
        trial = RankingExperiment(substituter, {"encoder": ranker}, seed=0)

        def rank() -> None:
            for target, case in work:
                trial.pooled(target, case)

        ranker(work[0][0], ["word"], drawn=False)  # the first call reads the weights from disk
        time = seconds(rank)
        ((_, figure),) = trial.figures()
        return time, figure.score

    for target, case in work:  # so that neither side pays for a word's first look-up
        substituter.answer(target, substituter.default, list(case.pool.values()))
    (our_time, our_gap), (their_time, their_gap) = run(ours), run(theirs)
    yield Comparison(
        f"Substitution with the encoder, {len(work)} sentences",
        "One full-sentence pass for each candidate",
        our_time,
        their_time,
        target=1 / 4,
        note=f"GAP {our_gap:.3f} beside {their_gap:.3f}",
    )
