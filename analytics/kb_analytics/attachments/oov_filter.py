"""Which of the words that WordNet lacks are English words at all.

A paraphrase table is mined from translations, so most of them are names, foreign words, typos or
fragments. No classifier trained on WordNet's words has seen such things, so rules keep them out.
Loading marks what is no English. These rules ask more: that a word could head a dictionary's entry.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from kb_analytics.embeddings.vectors import Vectors
from kb_analytics.snapshot import Snapshot
from kb_analytics.snapshot.columns import numbered
from kb_analytics.sparse import Ints
from kb_loaders.english.affixes import PREFIXES
from kb_loaders.english.function_words import FUNCTION_WORDS, PARTICLES, PREPOSITIONS, word_set
from kb_loaders.english.ids import pos_of, word_name
from kb_loaders.english.junk import is_coined, is_foreign
from kb_loaders.english.morphology import guesses
from kb_loaders.english.spelling import skeleton
from kb_loaders.english.tokens import parts

SHAPE = re.compile(r"[a-z]{2,}([- ][a-z]{2,}){0,2}")
TAGS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}
# Words that join a phrase to its sentence, and so end a fragment such as "rule of".
LOOSE_ENDS = FUNCTION_WORDS - PARTICLES | PREPOSITIONS
# Any noun makes an adjective with these, and no dictionary lists the results.
FREE_HEADS = frozenset({"based", "dependent", "driven", "oriented", "related", "specific"})
# With one of these before it, any adjective or adverb makes a phrase: pretty strong, now finally.
DEGREE_WORDS = word_set(
    """almost already always fairly quite rather pretty really now still often never nearly somewhat
    slightly extremely totally completely absolutely relatively particularly especially"""
)
# A verb and its object are one word only with these, as in take place.
LIGHT_VERBS = word_set("come do get give go have hold keep make pay put set take")
RESPELLING = "it is another spelling of a word that WordNet has"
INFLECTION = "it is an inflection of a word that WordNet has"
FREE_PHRASE = "it is a free phrase"
NO_LEMMAS = RESPELLING, INFLECTION, FREE_PHRASE  # even in a user's own table
ATTESTED = 1.2  # Zipf: wordfreq lists little that is rarer


@dataclass(frozen=True)
class Faults:
    """Why each word that WordNet lacks may not be proposed."""

    codes: Ints  # for each word, a position in `reasons`
    reasons: list[str]  # the first is empty, for a word that may be

    def waived(self, words: Ints, standing: Sequence[str] = ()) -> "Faults":
        """Without the faults of some words that a person vouches for, but for those `standing`."""
        codes = self.codes.copy()
        codes[words] *= np.isin(self.reasons, standing)[codes[words]]
        return Faults(codes, self.reasons)


def oov_faults(snapshot: Snapshot, vectors: Vectors) -> Faults:
    def find() -> Faults:
        rules, new = _OovFilter(snapshot, vectors), np.flatnonzero(~snapshot.in_wordnet)
        found = [
            rules.fault(word_name(word), pos_of(word)) or "" for word in snapshot.words.take(new)
        ]
        codes = np.zeros(len(snapshot.words), np.int8)
        codes[new] = numbered(["", *found])[1:]
        return Faults(codes, sorted({"", *found}))

    return snapshot.store.table("Faults", (snapshot.digest, vectors.checksum), Faults, find)


class _OovFilter:
    def __init__(self, snapshot: Snapshot, vectors: Vectors) -> None:
        import lemminflect  # which imports spaCy if it can, at a cost that workers need not pay

        self.listed_lemmas = lemminflect.getAllLemmas
        self.lemmatiser, self.frequencies = snapshot.lemmatiser, snapshot.frequencies
        self.vectors, self.senses_of, self.lexnames = vectors, snapshot.senses_of, snapshot.lexnames
        common = snapshot.senses.sum(axis=1) > snapshot.proper.sum(axis=1)
        self.common = {snapshot.words[word] for word in np.flatnonzero(common).tolist()}
        self.common_names = {word_name(word) for word in self.common}
        known = list(snapshot.wordnet_words)
        self.names = set(map(word_name, known))
        self.skeleton = cache(skeleton)
        self.skeletons = {(self.skeleton(word_name(word)), pos_of(word)) for word in known}

    def fault(self, name: str, pos: str) -> str | None:
        if pos in "ar" and " " in name and name.split()[0] in DEGREE_WORDS:
            return FREE_PHRASE
        if pos not in TAGS or len(name) < 4 or not SHAPE.fullmatch(name):
            return "it is not spelt as an English word is"
        _, *bases = self.lemmatiser.guesses(name, pos)
        if (self.skeleton(name), pos) in self.skeletons:
            return RESPELLING
        if any((self.skeleton(base), pos) in self.skeletons for base in bases):
            return INFLECTION
        if " " in name or "-" in name:
            return self._compound_fault(name, pos)
        listed = self.listed_lemmas(name)
        if name in listed.get(TAGS[pos], ()):
            return None
        if listed or name in self.names:
            return "it is known only as an inflection or another part of speech"
        if name.endswith("ly") and pos in "nv":
            return "it is an adverb or adjective"
        if self._is_inflected(name):
            return "it is an inflection"
        return self._coinage_fault(name, pos)

    def _is_inflected(self, name: str) -> bool:
        """Whether it would be a regular form of a word that is about as common, or more so."""
        own, *bases = self.frequencies.of_forms([*guesses(name, "n"), *guesses(name, "v")[1:]])
        return any(base >= own - 1 and base > 0 for base in bases)

    def _compound_fault(self, name: str, pos: str) -> str | None:
        words = parts(name)
        if prefixed := bool(PREFIXES.fullmatch(words[0])):
            del words[0]
        if len(words) > 1 and words[-1] in PARTICLES and (pos == "v" or "-" in name):
            return None if self._is_form_of(words[0], "v") else "it is a fragment of a sentence"
        if {words[0], words[-1]} & LOOSE_ENDS:
            return "it is a fragment of a sentence"
        if words[-1] in FREE_HEADS:
            return "it is a free combination"
        if not all(word in LOOSE_ENDS or self._is_form_of(word, "nvar") for word in words):
            return "it is a name, or holds a word that is not English"
        if pos == "v" and "-" in name and not prefixed:
            return "it is seldom a verb"
        if not self._heads(words[0] if pos == "v" and " " in name else words[-1], pos, prefixed):
            return "it is an inflection, or of another part of speech"
        return "it is a free combination" if not prefixed and self._is_free(name, pos) else None

    def _is_free(self, name: str, pos: str) -> bool:
        """Whether grammar alone makes it: newly-built, act quickly, big problem."""
        first, *_, last = parts(name)
        if pos in "ar" and first.endswith("ly") and self._usual_pos(first) == "r":
            return True
        if " " not in name:
            return False
        if pos == "v":
            return first not in LIGHT_VERBS
        if pos == "n":
            names_a_kind = first.endswith("ing") or self._is_relational(first)  # operating margin
            return self._usual_pos(first) != "n" and not names_a_kind
        return pos == "r" or (self._usual_pos(first) == "r" and self._usual_pos(last) != "n")

    def _usual_pos(self, form: str) -> str:
        """The part of speech that WordNet's tagged text gives it most."""

        def frequency(pos: str) -> int:
            lemmas = self.lemmatiser.lemmas(form, pos)
            senses = (one for lemma in lemmas for one in self.senses_of(f"{lemma}.{pos}"))
            return sum(sense.frequency + 1 for sense in senses)

        # No other form of a verb stands before a noun as an adjective does.
        return max("narv" if form.endswith("ed") else "nar", key=frequency)

    def _is_relational(self, adjective: str) -> bool:
        """Such an adjective names a kind, as a noun would: solar panel."""
        return any(self.lexnames[s.synset] == "adj.pert" for s in self.senses_of(f"{adjective}.a"))

    def _heads(self, head: str, pos: str, prefixed: bool) -> bool:
        """Whether a compound with this head can have the part of speech."""
        participle = f"{head}.v" not in self.common and self._is_form_of(head, "v")
        participle &= not head.endswith("s")
        if pos == "a" and not head.endswith(("ness", "ment", "tion")):
            # long-running and high-quality too, but not self-rule
            modifies = participle or (not prefixed and f"{head}.n" in self.common)
            return modifies or f"{head}.a" in self.common
        return f"{head}.{pos}" in self.common and not participle

    def _coinage_fault(self, name: str, pos: str) -> str | None:
        """No dictionary has it, so it must be in use, and be made of English parts."""
        if self.frequencies.zipf(name) < ATTESTED:
            return "it is not in use, and may be a typo"
        if is_foreign(name):
            return "it is commoner in another language"
        has_vector = self.vectors.rows.__contains__
        if has_vector(name.title()) and not has_vector(name):
            return "it is a name"
        if not is_coined(name, pos, self._is_common):
            return "it is in no dictionary, and may be a name or a typo"
        return None

    def _is_common(self, name: str, pos: str | None) -> bool:
        return name in self.common_names if pos is None else f"{name}.{pos}" in self.common

    def _is_form_of(self, form: str, parts_of_speech: str) -> bool:
        """Whether it is a form of a word of WordNet that is no name."""
        return any(
            f"{lemma}.{pos}" in self.common
            for pos in parts_of_speech
            for lemma in self.lemmatiser.guesses(form, pos)
        )
