"""All that the sense model learns from, and what is held out of it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random
from zlib import crc32

from more_itertools import partition

from kb.session import Session
from kb_loaders.english.function_words import word_set
from train.tagged_text import TAGS_OF, LabelledSentence, read_examples, read_semcor
from train.teacher import teach
from train.written_text import read_missing, read_names, read_senses

HELD_OUT = 16  # one word in this many has its written sentences held out
TYPED = 0.35  # the share of sentences that are shown as typed in haste
NAME_REPEATS = 4
CLITICS = word_set("n't 'd 'm 'll 're 've")
BEFORE_IS = word_set("he she it that there what who let here where")  # their 's is no possessive

Sentences = list[LabelledSentence]


@dataclass
class Corpus:
    semcor: Sentences
    semcor_verbs: Sentences  # only their verbs are tagged
    examples: Sentences
    written: Sentences
    names: Sentences
    held_out: Sentences

    @classmethod
    def read(cls, session: Session) -> "Corpus":
        snapshot = session.snapshot
        semcor, verbs, held_out = read_semcor(session)
        examples, names = list(read_examples(snapshot)), list(read_names())
        senses, missing = list(read_senses(snapshot)), list(read_missing(snapshot))
        for sentences in (semcor, verbs, held_out, examples, names, senses, missing):
            teach(sentences, snapshot)
        written, unseen = partition(_is_held_out, senses + missing)
        return cls(semcor, verbs, examples, _some_typed(written), names, [*held_out, *unseen])

    def epochs(self, count: int, chance: Random) -> list[Sentences]:
        """Examples, and SemCor's verbs, teach less for their length. They are spread over all."""
        once = chance.sample(some := self.semcor_verbs + self.examples, len(some))
        names = [*self.names, *map(as_typed, self.names)] * (NAME_REPEATS // 2)
        return [[*self.semcor, *self.written, *names, *once[n::count]] for n in range(count)]

    @property
    def held_out_words(self) -> Sentences:
        """Their own sentences, which make prototypes as those that a user loads do."""
        return [replace(s, targets=s.targets[:1]) for s in self.held_out if not s.document]

    @property
    def modern_counts(self) -> Counter[tuple[str, int]]:
        """How often each word was labelled with each synset in today's text."""
        labelled = (t for s in self.written for t in s.targets if t.source == "labels")
        return Counter((target.word, synset) for target in labelled for synset in target.synsets)


def as_typed(sentence: LabelledSentence) -> LabelledSentence:
    """With no apostrophe in a contraction, and no full stop."""
    tokens, tags, joins, places = [], [], [], []
    for token, tag, join in zip(sentence.tokens, sentence.tags, sentence.joins, strict=True):
        if tokens and (token in CLITICS or (token == "'s" and tokens[-1].lower() in BEFORE_IS)):
            tokens[-1] += token.replace("'", "")
            tags[-1] = TAGS_OF["other"]
        else:
            tokens.append(token)
            tags.append(tag)
            joins.append(join)
        places.append(len(tokens) - 1)
    targets = [
        t._replace(start=places[t.start], end=places[t.end - 1] + 1) for t in sentence.targets
    ]
    end = -1 if sentence.tokens[-1] == "." and all(t.end < len(tokens) for t in targets) else None
    return replace(
        sentence, tokens=tokens[:end], tags=tags[:end], joins=joins[:end], targets=targets
    )


def _some_typed(sentences: Iterable[LabelledSentence]) -> Sentences:
    return [as_typed(s) if _drawn(s.tokens) % 100 < 100 * TYPED else s for s in sentences]


def _is_held_out(sentence: LabelledSentence) -> bool:
    return _drawn([sentence.targets[0].word]) % HELD_OUT == 0


def _drawn(words: Sequence[str]) -> int:
    """A number that is as good as random, and the same in every run."""
    return crc32(" ".join(words).encode())
