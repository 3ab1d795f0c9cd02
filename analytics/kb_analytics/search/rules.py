"""From senses to rules: a search for a word also finds the terms of the senses that it may mean."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from kb_analytics.senses.prior import sense_mass
from kb_analytics.snapshot import Snapshot
from kb_analytics.sparse import binary, expand
from kb_loaders.english.function_words import FUNCTION_WORDS
from kb_loaders.english.ids import pos_of

MOSTLY_A_NOUN = 4  # times as often as another part of speech, which a search then does not mean
MOST_KINDS = 16  # of a synset that is still narrow enough to stand for each of them
PLAUSIBLE = 0.08  # the least chance that a search for a word means a sense of the documents

_TOKEN = re.compile(r"[^\W_]+(?:[.'][^\W_]+)*")  # much as Lucene's standard tokeniser has it

Meaning = tuple[str, str]  # a word's name, and a synset
Forms = Callable[[str, str], Sequence[str]]  # the inflections of a name in a part of speech


class Membership(NamedTuple):
    word: str  # its name
    synset: str
    rank: int
    frequency: int
    field: str


def memberships(snapshot: Snapshot) -> list[Membership]:
    """Every sense in WordNet. Without a lexicographer file, its field is its part of speech."""
    edges, synsets = snapshot.memberships, snapshot.synsets.take(snapshot.memberships.synset)
    lexnames = zip(snapshot.lexnames.take(edges.synset), synsets, strict=True)
    fields = (lexname or pos_of(synset) for lexname, synset in lexnames)
    ranks, counts = edges.rank.tolist(), edges.count.tolist()
    return list(map(Membership, snapshot.names.take(edges.word), synsets, ranks, counts, fields))


def neighbours(snapshot: Snapshot, synsets: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each synset with those directly above and below it, where the upper one has few kinds."""
    is_narrow = snapshot.hypernyms.sum(axis=0) <= MOST_KINDS
    above = binary(snapshot.related("HYPERNYM") * is_narrow)
    own, near, _ = expand(above + above.T, snapshot.synsets.positions(synsets))
    return zip((synsets[at] for at in own.tolist()), snapshot.synsets.take(near), strict=True)


def first_senses(memberships: Sequence[Membership], senses: int) -> Iterator[Meaning]:
    """So many in each part of speech, but a search for `couch` does not mean the verb."""
    uses: Counter[tuple[str, str]] = Counter()
    for sense in memberships:
        if sense.frequency:
            uses[sense.word, pos_of(sense.synset)] += sense.frequency
    for word, synset, rank, _, _ in memberships:
        if rank <= senses and uses[word, "n"] <= MOSTLY_A_NOUN * uses[word, pos_of(synset)]:
            yield word, synset


def plausible_senses(
    memberships: Sequence[Membership], weights: Mapping[str, float]
) -> Iterator[Meaning]:
    """Those that a word may well have among documents whose fields have these weights."""
    # The root evens out counts, which come from little text and none of it the user's.
    masses = [sense_mass(m.frequency, m.rank) ** 0.5 * weights[m.field] for m in memberships]
    totals: dict[str, float] = defaultdict(float)
    for sense, mass in zip(memberships, masses, strict=True):
        totals[sense.word] += mass
    for sense, mass in zip(memberships, masses, strict=True):
        if mass >= PLAUSIBLE * totals[sense.word]:
            yield sense.word, sense.synset


def rules(
    meanings: Iterable[Meaning],
    terms: Mapping[str, Collection[str]],
    forms: Forms,
    lemmas: Collection[str],
) -> dict[str, list[str]]:
    """For each form of each word, the other `terms` of the synsets that it means.

    A form that is among the `lemmas` keeps to its own senses, as `building` does, unless it is a
    plural, as `shoes` is.
    """
    usable = {synset: set(filter(is_searchable, some)) for synset, some in terms.items()}
    found: dict[str, set[str]] = defaultdict(set)
    for word, synset in meanings:
        if (targets := usable.get(synset)) and is_searchable(word):
            pos = pos_of(synset)
            found[word] |= targets
            for form in forms(word, pos):
                if pos == "n" or form not in lemmas:
                    found[form] |= targets
    return {
        form: others
        for form in sorted(filter(is_searchable, found))
        if (others := sorted(found[form] - {form}))
    }


def is_searchable(term: str) -> bool:
    """Whether it is more than function words, which would match everywhere, and punctuation.

    Lucene refuses a whole file over one term that its analyser reduces to nothing.
    """
    return term.isprintable() and not FUNCTION_WORDS.issuperset(_TOKEN.findall(term))
