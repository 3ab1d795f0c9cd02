"""Substitution data as clustering sees it: for each target, each sentence's substitutes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from more_itertools import map_reduce

from kb.errors import InputError
from kb_analytics.evaluation.metrics.clustering import Groups
from kb_analytics.papers.substitutability import FREQUENT, TargetCase, split_sentences
from kb_loaders.english.spelling import normalise
from kb_loaders.gold.datasets import read_gold
from kb_loaders.gold.instances import Instance

LAST_TRIAL_SENTENCE = 300  # SemEval-2007 numbers its test sentences from 301


def development_part(path: Path) -> dict[str, list[list[str]]]:
    """What is never tested on: SemEval's trial set, or else 60% of each target's sentences."""
    instances = read_gold(path).instances
    if _is_semeval(instances):
        if trial := _by_target(filter(_is_trial, instances)):
            return dict(trial)
        raise InputError(f"{path} holds only SemEval-2007's test set. Give its trial set.")
    development: dict[str, list[list[str]]] = defaultdict(list)
    for case in _split(instances):
        development[case.target] += map(list, case.dev)
    return dict(development)


def coinco_cases(path: Path) -> list[TargetCase]:
    """The targets that have enough sentences, split 60/40."""
    every = _split(read_gold(path).instances)
    cases = [case for case in every if len(case.dev) + len(case.test) >= FREQUENT]
    if not cases:
        raise InputError(f"No target in {path} has {FREQUENT} sentences. Give the whole of CoInCo.")
    return cases


def semeval_cases(path: Path, tuning: Mapping[str, Groups]) -> list[TargetCase]:
    """The trial sentences choose among settings. As in the paper, CoInCo's choose k."""
    instances = read_gold(path).instances
    dev = _by_target(filter(_is_trial, instances))
    test = _by_target(i for i in instances if not _is_trial(i))
    if not test:
        dev, test = {}, dev
    return [
        TargetCase(target, dev.get(target, []), test.get(target, []), tuning.get(target, []))
        for target in sorted({*dev, *test})
    ]


def _is_semeval(instances: Sequence[Instance]) -> bool:
    """It comes in the same forms as CoInCo, but numbers each target's sentences in a run of ten."""
    if not all(instance.id.isdecimal() for instance in instances):
        return False
    runs = {(instance.target, (int(instance.id) - 1) // 10) for instance in instances}
    return len(runs) == len(dict(runs)) == len({run for _, run in runs})


def _is_trial(instance: Instance) -> bool:
    return instance.id.isdecimal() and int(instance.id) <= LAST_TRIAL_SENTENCE


def _split(instances: Iterable[Instance]) -> Iterator[TargetCase]:
    """As in the paper, lemmas that differ in their capitals are different targets."""
    by_lemma = map_reduce(instances, lambda instance: instance.lemma)
    for lemma in sorted(by_lemma):
        for target, sentences in _by_target(by_lemma[lemma]).items():
            dev, test = split_sentences(sentences, target)
            yield TargetCase(target, dev, test, tuning=dev)


def _by_target(instances: Iterable[Instance]) -> dict[str, list[list[str]]]:
    sentences = defaultdict(list)
    for instance in sorted(instances, key=lambda instance: (instance.target, instance.id)):
        given = (normalise(word) for word, count in instance.gold.items() if count > 0)
        target = f"{normalise(instance.lemma)}.{instance.pos}"
        sentences[target].append(sorted({f"{word}.{instance.pos}" for word in given}))
    return sentences
