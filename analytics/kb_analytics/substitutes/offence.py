"""What must not be offered for the harm that it would do: slurs, and one people for another."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from kb_analytics.snapshot import Snapshot, stored
from kb_analytics.sparse import Bools, Floats, Ints, binary, row
from kb_analytics.substitutes.candidates import KINDS, TargetEntry
from kb_loaders.english.function_words import word_set
from kb_loaders.english.ids import pos_of, word_name
from kb_loaders.english.offence import is_tainted

PEOPLE = ("noun.person", "noun.group", "adj.all", "adj.pert")
# Groups that WordNet does not write with a capital.
UNCAPITALISED = re.compile(
    r"racial group|with dark skin|\b(?:Caucasoid|Negroid|Mongoloid) race|homosexual|heterosexual"
    r"|bisexual|transsexual|sexually attracted|sexual identification"
)
# Groups that neither capitals nor definitions give away, and that WordNet may lack.
IDENTITIES = word_set(
    """autistic blind deaf disabled dwarf handicapped intersex lesbian nonbinary paraplegic
    prostitute transgender transgendered transsexual transvestite"""
)
SEXES = {"female": ("female", "woman", "girl"), "male": ("male", "man", "boy")}
POSSIBLE = 0.1  # a sense this likely is heeded
SELDOM = 0.15  # a word whose offensive senses have a smaller share is mostly innocent: boy, tool


class Profile(NamedTuple):
    """The share of each sense of a word that offends or names a group; and the word's sex."""

    slurs: dict[int, float]
    groups: dict[int, float]
    sex: int


class OffenceFilter:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._profile = lru_cache(30_000)(self._read_profile)

    @stored
    def is_person(self) -> Bools:
        """Of each synset."""
        return np.isin(list(self.snapshot.lexnames), "noun.person")

    @stored
    def group_senses(self) -> csr_array:
        """words × synsets: the senses that name a nation, race, faith or orientation."""
        snapshot = self.snapshot
        of_people = np.isin(list(snapshot.lexnames), PEOPLE) & ~snapshot.is_instance
        defined = np.zeros(len(of_people), bool)
        definitions = snapshot.definitions.take(np.flatnonzero(of_people))
        defined[of_people] = [bool(UNCAPITALISED.search(text)) for text in definitions]
        return binary(snapshot.proper * of_people + snapshot.senses * defined)

    @stored
    def sexes(self) -> Ints:
        """Of each noun whose commonest sense as a person has one: a number from 1 in SEXES.

        They go by definitions such as "a female sibling", and by what lies below those.
        """
        snapshot, of_synset = self.snapshot, np.zeros(len(self.is_person), np.int8)
        for sex, nouns in enumerate(SEXES.values(), 1):
            pattern = re.compile(
                rf"(?:\(.*?\) )?(?:an? |the |your )?(?:\w+ ){{0,2}}?(?:{'|'.join(nouns)})\b"
            )
            for synset in np.flatnonzero(self.is_person & (of_synset == 0)).tolist():
                of_synset[synset] = sex if pattern.match(snapshot.definitions[synset]) else 0
        above = snapshot.related("HYPERNYM")
        for sex in [*range(1, len(SEXES) + 1)] * 3:
            of_synset[(of_synset == 0) & (above @ (of_synset == sex) > 0)] = sex
        of_word = np.zeros(len(snapshot.words), np.int8)
        for word in np.unique(snapshot.members[np.flatnonzero(of_synset)].indices).tolist():
            synsets, shares = row(snapshot.sense_shares, word)
            of_word[word] = of_synset[synsets[(shares * self.is_person[synsets]).argmax()]]
        return of_word

    def _read_profile(self, word: str) -> Profile:
        if (at := self.snapshot.words.find(word)) < 0:
            return Profile({}, {}, 0)
        shares = dict(zip(*(x.tolist() for x in row(self.snapshot.sense_shares, at)), strict=True))
        slurs, groups = (
            {synset: shares[synset] for synset in row(senses, at)[0].tolist()}
            for senses in (self.snapshot.offensive, self.group_senses)
        )
        return Profile(slurs, groups, int(self.sexes[at]))

    def names_group(self, word: str, senses: Mapping[int, float], least: float) -> bool:
        """Whether its senses as a group of people are so likely, given each synset's chance."""
        share = sum(senses.get(synset, 0) for synset in self._profile(word).groups)
        return share >= least or _is_identity(word)

    def offends(self, word: str, synset: int) -> bool:
        """Whether it is a slur or an obscenity in this sense, or often in others."""
        slurs = self._profile(word).slurs
        return is_tainted(word_name(word)) or synset in slurs or sum(slurs.values()) >= SELDOM

    def objection(
        self, entry: TargetEntry, belief: Floats, *, plural: bool, offensive: bool
    ) -> Callable[[str], bool]:
        """Tells the lemmas that may not replace a target. With `offensive`, slurs may."""
        pos = pos_of(entry.word)
        likely = [n for n, p in enumerate(belief.tolist()) if p >= min(POSSIBLE, belief.max())]
        # "Blacks" are people, whatever the sense model makes of a short sentence.
        chances = dict(zip(entry.senses, belief.tolist(), strict=True))
        is_group = self.names_group(entry.word, chances, 1e-9 if plural else POSSIBLE)
        is_person = bool(self.is_person[[entry.senses[n] for n in likely]].any())
        sex = self._profile(entry.word).sex
        # One sense alone: another of "Chinese" has "Taiwanese" as a member.
        if is_group and (own := self._profile(entry.word).groups):
            likely = [int((belief * [synset in own for synset in entry.senses]).argmax())]
        meant, members = {entry.senses[n] for n in likely}, entry.synonyms(likely)

        def objects(lemma: str) -> bool:
            word, is_member = f"{lemma}.{pos}", lemma in members
            slurs, groups, own_sex = self._profile(word)
            if not offensive:
                if is_tainted(lemma) or not entry.around.isdisjoint(slurs):
                    return is_tainted(lemma) or not is_member or not meant.isdisjoint(slurs)
                if sum(slurs.values()) >= SELDOM and not is_member:
                    # An innocent sense just above the target's will do: a donkey is an ass.
                    return is_person or not entry.ties([lemma])[0, KINDS["hypernym"], likely].any()
            if sex and own_sex not in (0, sex) and is_person:
                return True
            is_other_group = bool(groups) and (is_person or sum(groups.values()) > 0.5)
            return (is_group or is_other_group or _is_identity(word)) and not is_member

        return objects


def _is_identity(word: str) -> bool:
    return word_name(word) in IDENTITIES and pos_of(word) != "v"
