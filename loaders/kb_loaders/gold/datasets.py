"""Gold data from a file or a folder, in whichever form it was distributed."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from kb_loaders.errors import ReadError
from kb_loaders.gold.coinco import coinco_instances
from kb_loaders.gold.instances import Instance
from kb_loaders.gold.semeval import Answer, answers_beside, melamud_sentences, semeval_sentences
from kb_loaders.gold.swords import swords_instances
from kb_loaders.gold.whole import parse_xml, read_whole


@dataclass(frozen=True)
class Dataset:
    """The instances that have gold, and each target's pool of candidates.

    A pool holds, in byte order, every substitute given for a lemma and part of speech in any of
    its sentences, whether or not those are among the instances.
    """

    instances: Sequence[Instance]
    pools: Mapping[tuple[str, str], Sequence[str]]
    judged: bool = False  # as in SWORDS: weights are shares of votes, and may be zero


def read_gold(path: Path) -> Dataset:
    """Read SemEval-2007, CoInCo or SWORDS from a file of sentences, or all of it from a folder."""
    if path.is_dir():
        return _merge([read_gold(file) for file in _sentence_files(path)])
    text = read_whole(path)
    if text.lstrip().startswith("{"):
        instances = swords_instances(text, path)
        dataset = Dataset(instances, _pools(instances), judged=True)
    elif not text.lstrip().startswith("<"):
        dataset = _with_answers(list(melamud_sentences(text, path)), path)
    elif (root := parse_xml(text, path)).find(".//lexelt") is not None:
        dataset = _with_answers(list(semeval_sentences(root, path)), path)
    else:
        instances = list(coinco_instances(root, path))
        dataset = Dataset(instances, _pools(instances))
    if not dataset.instances:
        raise ReadError(
            f"{path} holds no sentence with gold substitutes. Give SemEval-2007, CoInCo or SWORDS, "
            "with the .gold file that belongs to it, if any, in the same folder."
        )
    return dataset


def _sentence_files(folder: Path) -> list[Path]:
    for pattern in ("*.xml*", "*.preprocessed", "*.json*"):
        if files := sorted(folder.glob(pattern)):
            return files
    raise ReadError(f"{folder} holds no gold data: no .xml, .preprocessed or .json file.")


def _merge(parts: Sequence[Dataset]) -> Dataset:
    instances = {(i.target, i.id): i for part in reversed(parts) for i in part.instances}
    pools = {target: pool for part in parts for target, pool in part.pools.items()}
    return Dataset(list(instances.values()), pools, parts[0].judged)


def _with_answers(sentences: Sequence[Instance], path: Path) -> Dataset:
    answers = answers_beside(path) if sentences else []
    gold = {(answer.lemma, answer.id): answer.gold for answer in answers}
    instances = [replace(s, gold=gold[s.lemma, s.id]) for s in sentences if (s.lemma, s.id) in gold]
    return Dataset(instances, _pools(answers))


def _pools(answers: Iterable[Answer | Instance]) -> dict[tuple[str, str], list[str]]:
    pools: dict[tuple[str, str], set[str]] = defaultdict(set)
    for answer in answers:
        pools[answer.lemma, answer.pos].update(filter(None, answer.gold))
    return {target: sorted(pool) for target, pool in pools.items()}
