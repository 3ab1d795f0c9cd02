"""Substitution data as clustering sees it: for each target, each sentence's substitutes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from analytics.clusters.evaluation import FREQUENT, Case, split_sentences
from analytics.clusters.metrics import Groups
from kb.errors import InputError
from loaders.gold.datasets import read_gold
from loaders.gold.instances import Instance
from loaders.spelling import normalise

LAST_TRIAL_SENTENCE = 300  # SemEval-2007 numbers its test sentences from 301


def development_part(path: Path) -> dict[str, list[list[str]]]:
    """The 60% of each target's sentences that `coinco_cases` keeps out of the test."""
    development: dict[str, list[list[str]]] = defaultdict(list)
    for case in _split(path, seed=0):
        development[case.target] += map(list, case.dev)
    return dict(development)


def coinco_cases(path: Path, seed: int) -> list[Case]:
    """The targets that have enough sentences, split 60/40."""
    cases = [case for case in _split(path, seed) if len(case.dev) + len(case.test) >= FREQUENT]
    if not cases:
        raise InputError(f"No target in {path} has {FREQUENT} sentences. Give the whole of CoInCo.")
    return cases


def semeval_cases(path: Path, tuning: Mapping[str, Groups]) -> list[Case]:
    """The trial sentences choose among settings. As in the paper, CoInCo's choose k."""
    instances = read_gold(path).instances
    trial = [i for i in instances if i.id.isdecimal() and int(i.id) <= LAST_TRIAL_SENTENCE]
    trial_ids = {instance.id for instance in trial}
    dev, test = _by_target(trial), _by_target(i for i in instances if i.id not in trial_ids)
    if not test:
        dev, test = {}, dev
    return [
        Case(target, dev.get(target, []), test.get(target, []), tuning.get(target, []))
        for target in sorted({*dev, *test})
    ]


def _split(path: Path, seed: int) -> Iterator[Case]:
    """As in the paper, lemmas that differ in their capitals are different targets."""
    by_lemma = defaultdict(list)
    for instance in read_gold(path).instances:
        by_lemma[instance.lemma].append(instance)
    for lemma in sorted(by_lemma):
        for target, sentences in _by_target(by_lemma[lemma]).items():
            dev, test = split_sentences(sentences, target, seed)
            yield Case(target, dev, test, tuning=dev)


def _by_target(instances: Iterable[Instance]) -> dict[str, list[list[str]]]:
    sentences = defaultdict(list)
    for instance in sorted(instances, key=lambda instance: (instance.target, instance.id)):
        given = (normalise(word) for word, count in instance.gold.items() if count > 0)
        target = f"{normalise(instance.lemma)}.{instance.pos}"
        sentences[target].append(sorted({f"{word}.{instance.pos}" for word in given}))
    return sentences
