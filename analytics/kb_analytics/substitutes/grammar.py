"""Whether a lemma can stand in a token as a matter of grammar, whatever it means."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np

from kb_analytics.doc import Token
from kb_analytics.senses.heads import TAGS
from kb_analytics.snapshot import Snapshot, stored
from kb_analytics.sparse import Bools, row
from kb_analytics.substitutes.cooccurrence import Counts
from kb_loaders.english.function_words import (
    AUXILIARIES,
    DETERMINERS,
    OBJECT_PRONOUNS,
    PREPOSITIONS,
    word_set,
)
from kb_loaders.english.inflection import is_countable, is_plural

# What follows a verb, as WordNet's frames write it after "----s".
COMPLEMENTS = {
    "clause": "that CLAUSE",
    "infinitive": "to INFINITIVE",
    "gerund": "VERB-ing",
    "adjective": "Adjective",
    "object and infinitive": "somebody to INFINITIVE",
    "object": "some(?:body|thing)",
}
GOVERNED = PREPOSITIONS | {"that", "about", "into", "against", "over", "through", "like"}
PERSONS = ("me", "him", "them")  # which only an object can be, and which are counted as one
# WordNet gives "tell" the frame of "say", though the hearer must come before its clause.
TELLING = word_set("tell inform notify assure reassure remind convince persuade apprise")
SUBJECTS = ("i", "he", "she", "we", "they")
BEFORE_COUNT_NOUNS = frozenset({"a", "an", "each", "every", "another", "one"})
BEFORE_NOUNS = DETERMINERS | word_set("this that these those some any no her")
BE = word_set("am is are was were be been being get gets got 'm 're")
KINDS = {"n": "noun", "name": "noun", "a": "adjective", "v": "verb"}
USUAL = 0.08  # a word governs what follows it this often
RARER = 8  # and a substitute does not, if it is followed so many times less often


class Grammar:
    def __init__(self, snapshot: Snapshot, counts: Counts) -> None:
        self.snapshot, self._counts = snapshot, counts
        self._followers = lru_cache(20_000)(self._count_followers)

    @stored
    def verbs(self) -> dict[str, Bools]:
        """The verbs that take each complement in any sense, and under "" all that have a frame."""
        patterns = {kind: f"----s {pattern}" for kind, pattern in COMPLEMENTS.items()} | {"": ""}
        verbs = {kind: np.zeros(len(self.snapshot.words), bool) for kind in patterns}
        for (kind, pattern), (frame, words) in product(
            patterns.items(), self.snapshot.frames.items()
        ):
            verbs[kind][words] |= bool(re.search(pattern, frame))
        return verbs

    def demands(self, token: Token) -> "Demands":
        following = token.after[0] if token.after else ""
        if token.pos == "v" and following in (*PERSONS, "us"):
            following = PERSONS[0]
        governs = (
            following in (*GOVERNED, PERSONS[0]) and self.rate(token.lemma, following, 0) >= USUAL
        )
        complement = _complement(token) if token.pos == "v" else None
        counted = token.tag == "NNS" or (
            not BEFORE_COUNT_NOUNS.isdisjoint(token.before[-2:]) and self.is_countable(token.lemma)
        )
        return Demands(
            self,
            token,
            # If the word itself cannot take it, the sentence was misread.
            complement if self.takes(token.lemma, complement) else None,
            following if governs else None,
            counted and token.pos == "n",
        )

    def is_countable(self, noun: str) -> bool:
        return is_countable(noun, self.snapshot.frequencies.zipf)

    def takes(self, verb: str, complement: str | None) -> bool | None:
        """None if nothing is known of the verb."""
        if complement == "object and clause":
            return verb in TELLING or verb in ("warn", "advise", "show", "promise", "teach")
        if complement == "hearer":
            return verb not in TELLING
        if complement == "clause" and verb in TELLING:
            return False
        if (word := self.snapshot.words.find(f"{verb}.v")) < 0 or not self.verbs[""][word]:
            return None
        return complement is not None and bool(self.verbs[complement][word])

    def rate(self, lemma: str, following: str, expected: float) -> float:
        """How often the lemma is followed by this token, drawn towards what is expected."""
        counts = self._followers(lemma)
        return (counts.get(following, 0) + expected) / (counts.get("", 0) + 1)

    def _count_followers(self, lemma: str) -> dict[str, float]:
        """Its count before each word that can be governed, and under "" in all."""
        keys = self._counts.keys
        if lemma not in keys:
            return {}
        others, counts = row(self._counts.bigrams, keys.find(lemma))
        seen = dict(zip(others.tolist(), counts.tolist(), strict=True))
        found = {w: seen.get(keys.find(w), 0) for w in (*GOVERNED, *PERSONS)}
        return found | {"": counts.sum(), PERSONS[0]: sum(map(found.__getitem__, PERSONS))}


@dataclass(frozen=True)
class Demands:
    """What one token asks of a substitute."""

    grammar: Grammar
    token: Token
    complement: str | None
    governed: str | None  # the word that follows, if it belongs to the target: "depends on"
    counted: bool

    def breaks(self, lemma: str) -> bool:
        """Whether the sentence would be wrong, and no change of a preposition could mend it."""
        token = self.token
        if token.pos == "n":
            if is_plural(lemma.rpartition(" ")[2]):
                return token.tag != "NNS" and not is_plural(token.lemma.rpartition(" ")[2])
            return self.counted and not self.grammar.is_countable(lemma)
        if self.complement in (None, "object"):
            return False
        return self._lacks_frame(lemma) or (self.complement == "clause" and self._ungoverned(lemma))

    def violates_frame(self, lemma: str) -> bool:
        """Whether it is not known to take what follows, or would double it: "look for for"."""
        is_doubled = [lemma.rpartition(" ")[2]] == self.token.after[:1]
        return is_doubled or self._lacks_frame(lemma) or self._ungoverned(lemma)

    def _lacks_frame(self, lemma: str) -> bool:
        return bool(self.complement) and self.grammar.takes(lemma, self.complement) is False

    def _ungoverned(self, lemma: str) -> bool:
        if not self.governed:
            return False
        usual = self.grammar.rate(self.token.lemma, self.governed, 0)
        return self.grammar.rate(lemma, self.governed, usual) < usual / RARER


def construction(token: Token) -> set[str]:
    """What follows a token: the next word, the noun that it governs or modifies, and a kind.

    The kind is a verb's complement or `passive`, another word's following `noun`, `adjective` or
    `verb`, and else `preposition` or `nothing`.
    """
    after = token.after[:8]
    rows = token.sentence.tags[len(token.sentence.forms) - len(token.after) :][:8]
    tags = [TAGS[n] for n in rows.argmax(axis=1)]
    kind = _complement(token) if token.pos == "v" else KINDS.get(tags[0]) if tags else None
    if token.tag == "VBN" and not BE.isdisjoint(token.before[-2:]):
        kind = "passive"
    elif kind == "object" and ("to", "v") in zip(after, tags[1:], strict=False):
        kind = "object and infinitive"
    following = after[0] if after else ""
    noun = _head_noun(after, tags)
    kind = kind or ("preposition" if following in GOVERNED else "nothing")
    return {kind, following, noun, noun.removesuffix("s")}


def _head_noun(forms: Sequence[str], tags: Sequence[str]) -> str:
    """The last noun of the noun phrase that some tokens begin with, if they do."""
    head = ""
    for form, tag in zip(forms, tags, strict=True):
        if tag == "n":
            head = form
        elif head or not (tag in ("a", "name") or form in BEFORE_NOUNS):
            break
    return head


def _complement(token: Token) -> str | None:
    sentence, at = token.sentence, token.at
    if len(token.spans) > 1:
        return "object"
    after = slice(at[-1] + 1, at[-1] + 6)
    tokens = [*(form.lower() for form in sentence.forms[after]), "", "", ""]
    tags = [*(TAGS[n] for n in sentence.tags[after].argmax(axis=1)), "", "", ""]
    if tokens[0] == "that" and tokens[1].isalnum() and (tags[1] != "n" or "v" in tags[2:]):
        return "clause"
    is_finite = tokens[1] in AUXILIARIES or (tags[1] == "v" and tokens[1].endswith(("s", "ed")))
    if tokens[0] in SUBJECTS or (tokens[0] in ("it", "you", "there") and is_finite):
        return "clause"
    if tokens[0] == "to" and tokens[1] in (*PERSONS, "us"):
        return "hearer"
    if tokens[0] == "to":
        return "infinitive" if tags[1] == "v" or tokens[1] in ("be", "have", "do") else None
    if tags[0] == "v" and tokens[0].endswith("ing"):
        return "gerund"
    if tags[0] == "a" and "n" not in tags[1:3]:
        return "adjective"
    if tokens[0] in OBJECT_PRONOUNS and tokens[1] == "to" and tags[2] == "v":
        return "object and infinitive"
    if tokens[0] in OBJECT_PRONOUNS and tokens[1] == "that" and "v" in tags[2:]:
        return "object and clause"
    if token.lemma in TELLING and "that" in tokens[1:4]:
        return "object and clause"
    if tokens[0] in DETERMINERS | OBJECT_PRONOUNS or tags[0] in ("n", "a", "name"):
        return "object"
    return None
