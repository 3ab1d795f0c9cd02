"""What must not be offered for the harm that it would do: slurs, and one people for another."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from kb_analytics.lexicon import Lexicon
from kb_analytics.sparse import Bools, Floats, row
from kb_analytics.substitutes.candidates import KINDS, TargetEntry
from kb_cypher import Graph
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

Senses = Mapping[str, Mapping[int, float]]  # by word id, the share of each of some of its synsets


@dataclass(frozen=True)
class Tact:
    offensive: Senses
    groups: Senses  # nations, races, faiths and orientations
    sexes: Mapping[str, str]  # of the nouns whose commonest sense as a person has one
    is_person: Bools  # of synsets

    @classmethod
    def read(cls, graph: Graph, lexicon: Lexicon) -> Self:
        marked = graph.one("lexicon/offensive")
        offensive = (
            lexicon.words.positions(marked["words"]),
            lexicon.synsets.positions(marked["synsets"]),
        )
        of_people = np.isin(lexicon.lexnames, PEOPLE)
        of_people &= lexicon.related("INSTANCE_HYPERNYM").sum(axis=1) == 0
        defined = np.zeros(len(of_people), bool)
        defined[of_people] = [
            bool(UNCAPITALISED.search(lexicon.definitions[s])) for s in np.flatnonzero(of_people)
        ]
        groups = (lexicon.proper * of_people + lexicon.senses * defined).nonzero()
        is_person = np.array(lexicon.lexnames) == "noun.person"
        senses = (_shares(lexicon, *pairs) for pairs in (offensive, groups))
        return cls(next(senses), next(senses), _sexes(lexicon, is_person), is_person)

    def names_group(self, entry: TargetEntry, belief: Floats, least: float = POSSIBLE) -> bool:
        own = self.groups.get(entry.target, ())
        share = belief[[synset in own for synset in entry.senses]].sum()
        return share >= least or _is_identity(entry.target)

    def objection(
        self, entry: TargetEntry, belief: Floats, *, plural: bool, offensive: bool
    ) -> Callable[[str], bool]:
        """Tells the lemmas that may not replace a target. With `offensive`, slurs may."""
        pos = pos_of(entry.target)
        likely = [n for n, p in enumerate(belief.tolist()) if p >= min(POSSIBLE, belief.max())]
        # "Blacks" are people, whatever the sense model makes of a short sentence.
        is_group = self.names_group(entry, belief, 1e-9 if plural else POSSIBLE)
        is_person = bool(self.is_person[[entry.senses[n] for n in likely]].any())
        sex = self.sexes.get(entry.target)
        # One sense alone: another of "Chinese" has "Taiwanese" as a member.
        if is_group and (own := self.groups.get(entry.target)):
            likely = [int((belief * [synset in own for synset in entry.senses]).argmax())]
        meant, members = {entry.senses[n] for n in likely}, entry.synonyms(likely)

        def objects(lemma: str) -> bool:
            word, is_member = f"{lemma}.{pos}", lemma in members
            if not offensive:
                slurs = self.offensive.get(word, {})
                if is_tainted(lemma) or not entry.around.isdisjoint(slurs):
                    return is_tainted(lemma) or not is_member or not meant.isdisjoint(slurs)
                if sum(slurs.values()) >= SELDOM and not is_member:
                    # An innocent sense just above the target's will do: a donkey is an ass.
                    return is_person or not entry.ties([lemma])[0, KINDS["hypernym"], likely].any()
            if sex and self.sexes.get(word, sex) != sex and is_person:
                return True
            groups = self.groups.get(word, {})
            is_other_group = bool(groups) and (is_person or sum(groups.values()) > 0.5)
            return (is_group or is_other_group or _is_identity(word)) and not is_member

        return objects


def _is_identity(word: str) -> bool:
    return word_name(word) in IDENTITIES and pos_of(word) != "v"


def _shares(lexicon: Lexicon, words: np.ndarray, synsets: np.ndarray) -> Senses:
    found: defaultdict[str, dict[int, float]] = defaultdict(dict)
    shares = lexicon.sense_shares[words, synsets].tolist() if len(words) else []
    for word, synset, share in zip(words.tolist(), synsets.tolist(), shares, strict=True):
        found[lexicon.words[word]][synset] = share
    return dict(found)


def _sexes(lexicon: Lexicon, is_person: Bools) -> dict[str, str]:
    """By definitions such as "a female sibling", and by what lies below those."""
    sex_of = np.full(len(is_person), "", "U6")
    for sex, nouns in SEXES.items():
        pattern = re.compile(
            rf"(?:\(.*?\) )?(?:an? |the |your )?(?:\w+ ){{0,2}}?(?:{'|'.join(nouns)})\b"
        )
        for synset in np.flatnonzero(is_person).tolist():
            if not sex_of[synset] and pattern.match(lexicon.definitions[synset]):
                sex_of[synset] = sex
    above = lexicon.related("HYPERNYM")
    for sex in [*SEXES] * 3:
        sex_of[(sex_of == "") & (above @ (sex_of == sex) > 0)] = sex
    found = {}
    for word in np.unique(lexicon.members[np.flatnonzero(sex_of != "")].indices).tolist():
        synsets, shares = row(lexicon.sense_shares, word)
        if sex := sex_of[synsets[(shares * is_person[synsets]).argmax()]]:
            found[lexicon.words[word]] = str(sex)
    return found
