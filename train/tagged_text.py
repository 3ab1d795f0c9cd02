"""Sentences with senses and tags to learn from, and those of SemCor and WordNet's examples."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from random import Random
from typing import NamedTuple

from kb.loading.wordnet import SynsetFinder
from kb.session import Session
from kb_analytics.senses.heads import PENN, PENN_OF
from kb_analytics.senses.uses import forms
from kb_analytics.snapshot import Sense, Snapshot
from kb_analytics.sparse import row
from kb_cypher import silent
from kb_loaders import archives, downloads, semcor
from kb_loaders.english.ids import pos_of
from kb_loaders.english.members import MemberFinder
from kb_loaders.english.sentences import LONGEST
from kb_loaders.english.spelling import normalise
from kb_loaders.semcor import Unit, read_units

HELD_OUT = 12  # one in this many of the documents in which every word is tagged
UNKNOWN = -1
TAG_OF_PREFIX = {"NNP": "name", "NN": "n", "JJ": "a", "RB": "r"}
ANY_TAG = frozenset(PENN)
TAGS_OF = {tag: frozenset(some) for tag, some in PENN_OF.items()}


class Target(NamedTuple):
    """tokens[start:end] is this word, in any of these synsets, or in a sense that it lacks."""

    start: int
    end: int
    word: str
    synsets: frozenset[int]
    source: str

    @property
    def is_natural(self) -> bool:
        """Whether its sense came by chance, and so is as likely as in any text."""
        return self.source in ("semcor", "labels")


@dataclass
class LabelledSentence:
    tokens: list[str] = field(default_factory=list)
    tags: list[frozenset[str]] = field(default_factory=list)  # the Penn tags that each may have
    joins: list[int] = field(default_factory=list)  # 1 for a phrase's tokens after its first
    targets: list[Target] = field(default_factory=list)
    # The senses tagged in its own document, which WordNet's counts include.
    seen: Mapping[tuple[str, int], int] = field(default_factory=dict)
    document: str = ""

    @classmethod
    def of(cls, tokens: list[str], targets: Iterable[Target]) -> "LabelledSentence":
        """With no labels but those that the targets imply."""
        sentence = cls(tokens, [ANY_TAG] * len(tokens), [UNKNOWN] * len(tokens), list(targets))
        for target in sentence.targets:
            for at in range(target.start, target.end):
                sentence.tags[at] = TAGS_OF[pos_of(target.word)]
                sentence.joins[at] = int(at > target.start)
        return sentence


def unseen(senses: Iterable[Sense], sentence: LabelledSentence) -> list[Sense]:
    """The senses without their counts in the sentence's own document, as new text has none."""
    return [
        s._replace(frequency=max(s.frequency - sentence.seen.get((s.word, s.synset), 0), 0))
        for s in senses
    ]


def reranked(senses: Sequence[Sense], sentence: LabelledSentence) -> list[Sense]:
    """A word's `unseen` senses, ranked anew, as WordNet's ranks give a document's tags away too.

    A sense that loses counts takes a place at random among those that it then ties with.
    """
    left = unseen(senses, sentence)
    order = [new for new, old in zip(left, senses, strict=True) if new == old]
    for sense in (sense for sense in left if sense not in senses):
        order.insert(Random(sense.key).randint(0, len(order)), sense)
    order.sort(key=lambda sense: -sense.frequency)
    return [sense._replace(rank=order.index(sense) + 1) for sense in left]


def read_semcor(session: Session) -> list[list[LabelledSentence]]:
    """Sentences with every word tagged, those with only their verbs, and the held-out ones."""
    find = SynsetFinder(session.graph)
    with archives.unpacked(
        downloads.nltk_package("semcor", session.settings.cache, silent)
    ) as root:
        files = semcor.files(root)
        verbs = [file for file in files if "brownv" in file.parts]
        whole = [file for file in files if file not in verbs]
        parts = [file for n, file in enumerate(whole) if n % HELD_OUT], verbs, whole[::HELD_OUT]
        return [
            [s for file in part for s in read_document(file, find, session.snapshot)]
            for part in parts
        ]


def read_document(
    path: Path, find_synset: Callable[[str], str | None], snapshot: Snapshot
) -> list[LabelledSentence]:
    seen: Counter[tuple[str, int]] = Counter()
    sentences = []
    for units in read_units(path):
        sentence = LabelledSentence(seen=seen, document=path.stem)
        for unit in units:
            tokens = [form for word in unit.text.split() for form in forms(word)]
            start = len(sentence.tokens)
            if not tokens or start + len(tokens) > LONGEST:
                continue
            synsets = frozenset(filter(None, map(find_synset, unit.keys)))
            tag = _tag(unit, synsets)
            sentence.tokens += tokens
            sentence.tags += [TAGS_OF[tag]] * len(tokens)
            sentence.joins += [0] + [int(tag in "nvar")] * (len(tokens) - 1)
            if synsets:
                word = f"{normalise(unit.keys[0].rpartition('%')[0])}.{pos_of(min(synsets))}"
                right = frozenset(map(snapshot.synsets.find, synsets))
                sentence.targets.append(Target(start, len(sentence.tokens), word, right, "semcor"))
                seen.update(product([word], right))
        if sentence.targets:
            sentences.append(sentence)
    return sentences


def _tag(unit: Unit, synsets: frozenset[str]) -> str:
    given = unit.attributes
    prefixes = TAG_OF_PREFIX.items()
    penn = next((tag for start, tag in prefixes if given.get("pos", "").startswith(start)), None)
    if "pn" in given or penn == "name":
        return "name"
    if synsets:
        return pos_of(min(synsets))
    if given.get("pos", "").startswith("VB") and "lemma" in given:
        return "v"
    return penn if penn and given.get("ot") != "notag" else "other"


def read_examples(snapshot: Snapshot) -> Iterator[LabelledSentence]:
    """Each example that holds a member of its synset."""
    finder = MemberFinder(snapshot.lemmatiser)
    for synset, examples in enumerate(snapshot.examples):
        members = row(snapshot.members, synset)[0]
        for tokens in (forms(example)[:LONGEST] for example in examples):
            if found := finder.longest(tokens, snapshot.names.take(members)):
                word = snapshot.words[members[found.member]]
                target = Target(found.start, found.end, word, frozenset([synset]), "examples")
                yield LabelledSentence.of(tokens, [target])
