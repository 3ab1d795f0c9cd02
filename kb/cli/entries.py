"""Words and synsets as dictionary entries."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from kb.cli.page import LABEL, Page, Phrase, phrase, series
from kb.references import POS_NAMES
from kb.results.looking import Paraphrase, Relation, Synset, WeightedWord, Word, WordCluster
from kb_analytics.snapshot.new_senses import credit

# A word's entry has only these, which tell its senses apart. A synset's entry has all.
TELLING_RELATIONS = ("hypernym", "instance_hypernym", "similar_to", "entails", "antonym")
DIRECTIONS = {"ForwardEntailment": " (broader)", "ReverseEntailment": " (narrower)"}
PLACES = {"synonym": "synonym in", "kind": "a kind of", "similar": "similar to"}
LIKELY = 0.5
FEW = 5
MANY = 24


def word_entry(page: Page, word: Word, complete: bool) -> None:
    few, many = (None, None) if complete else (FEW, MANY)
    senses = f"{len(word.senses)} sense{'s' * (len(word.senses) != 1)}"
    page.heading(word.name, [POS_NAMES[word.pos], senses if word.in_wordnet else "not in WordNet"])
    for sense in word.senses:
        _gloss(page, sense, number=str(sense.rank or "+"), examples=None if complete else 1)
        telling = [r for r in sense.relations if complete or r.type in TELLING_RELATIONS]
        _relations(page, [] if sense.place else telling, few)
        _new_senses(page, sense, few)
        page.field("proposed", series(_weighted(sense.proposals), few))
        page.gap()

    _proposed_for(page, word, few)
    page.field("paraphrases", series(_paraphrases(word.paraphrases), many))
    _entailments(page, word.paraphrases, few)
    for inventory, clusters in groupby(word.clusters, lambda cluster: cluster.inventory):
        _inventory(page, inventory, list(clusters), many)


def synset_entry(page: Page, synset: Synset, complete: bool) -> None:
    many = None if complete else MANY
    page.heading(synset.name, [synset.lexname or POS_NAMES[synset.pos], synset.id])
    _gloss(page, synset, named=False)
    page.gap()
    _relations(page, [] if synset.place else synset.relations, many)
    _new_senses(page, synset, many, _label_width(synset.relations))
    page.field(
        "proposed", series(_weighted(synset.proposals), many), _label_width(synset.relations)
    )


def _gloss(
    page: Page, synset: Synset, number: str = "", examples: int | None = None, named: bool = True
) -> None:
    """Members, definition and examples. An accepted word has a plus sign."""
    members = [
        phrase(f"+{member}", bold=True, fg="green")
        if member in synset.accepted
        else phrase(member, bold=True)
        for member in synset.members
    ]
    page.text(series(members) + (_name(f"({synset.name})") if named else []), number)
    page.text(phrase(synset.definition))
    for example in synset.examples[:examples]:
        page.text(phrase(f"“{example}”", italic=True, dim=True))
    page.field("rejected", series([phrase(one.word, dim=True) for one in synset.rejected]))
    page.field("offensive", series([phrase(word, fg="red") for word in synset.offensive_members]))


def _new_senses(page: Page, synset: Synset, limit: int | None, width: int = LABEL) -> None:
    """A new sense's place and source, or the new senses that are placed at a synset."""
    if place := synset.place:
        weight = phrase("accepted", fg="green") if place.accepted else _weight(place.weight)
        page.field(PLACES[place.relation], _name(place.name) + weight)
        page.field("source", phrase(credit(place.source)))
    for source in sorted({new.source for new in synset.new_senses}):
        own = (new for new in synset.new_senses if new.source == source)
        words = [_marked(new.word, new.offensive, fg="yellow") + _weight(new.weight) for new in own]
        page.field(
            "new senses", phrase(f"{credit(source)}:", dim=True) + series(words, limit), width
        )


def _proposed_for(page: Page, word: Word, limit: int | None) -> None:
    """The synsets that a word is proposed for, with their definitions if it has no sense."""
    names = [
        _marked(synset.name, synset.offensive, fg="cyan") + _weight(synset.weight)
        for synset in word.proposed_for
    ]
    if word.senses:
        page.field("may mean", series(names, limit))
        return
    for at, (name, synset) in enumerate(zip(names, word.proposed_for[:limit], strict=False)):
        page.field("" if at else "may mean", name + phrase(synset.definition))


def _paraphrases(paraphrases: Sequence[WeightedWord]) -> list[Phrase]:
    # A source without scores gives every pair one weight, which says nothing.
    scored = len({paraphrase.weight for paraphrase in paraphrases}) > 1
    return [
        _marked(p.word, p.offensive) + (_weight(p.weight) if scored else []) for p in paraphrases
    ]


def _entailments(page: Page, paraphrases: Sequence[Paraphrase], limit: int | None) -> None:
    labels = sorted({p.entailment for p in paraphrases if p.entailment})
    for at, label in enumerate(labels):
        words = series([phrase(p.word) for p in paraphrases if p.entailment == label], limit)
        heading = phrase(f"{label}{DIRECTIONS.get(label, '')}:", dim=True)
        page.field("" if at else "entailment", heading + words)


def _inventory(page: Page, name: str, clusters: Sequence[WordCluster], limit: int | None) -> None:
    page.gap()
    page.field("clusters", phrase(f"of the inventory {name}", dim=True))
    alone = [cluster for cluster in clusters if len(cluster.words) == 1 and not cluster.synsets]
    for number, cluster in enumerate((c for c in clusters if c not in alone), 1):
        words = series(_members(cluster, fg="magenta"), limit)
        aligned = [f"≈ {name}" for synset in cluster.synsets[:1] for name in _name(synset)]
        page.field(f"{number:>8}", words + aligned)
    page.field(f"{'alone':>8}", series([_members(cluster)[0] for cluster in alone], limit))


def _members(cluster: WordCluster, **style: Any) -> list[Phrase]:
    return [_marked(word, word in cluster.offensive_words, **style) for word in cluster.words]


def _marked(text: str, is_offensive: bool, **style: Any) -> Phrase:
    return phrase(text, **style) + (phrase("(offensive)", fg="red") if is_offensive else [])


def _weight(value: float) -> Phrase:
    return phrase(f"{value:.2f}", dim=True)


def _weighted(proposals: Sequence[WeightedWord]) -> list[Phrase]:
    return [
        _marked(proposal.word, proposal.offensive, fg="yellow", bold=proposal.weight >= LIKELY)
        + _weight(proposal.weight)
        for proposal in proposals
    ]


def _relations(page: Page, relations: Sequence[Relation], limit: int | None) -> None:
    ordered = sorted(
        relations, key=lambda relation: not relation.type.endswith(("hypernym", "hyponym"))
    )
    for kind, group in groupby(ordered, lambda relation: relation.type):
        names = [_name(name) for name in dict.fromkeys(relation.name for relation in group)]
        label = "instance of" if kind == "instance_hypernym" else kind.replace("_", " ")
        page.field(label, series(names, limit), _label_width(relations))


def _label_width(relations: Sequence[Relation]) -> int:
    return max([11, *(len(r.type) for r in relations if r.type != "instance_hypernym")]) + 2


def _name(synset: str) -> Phrase:
    return phrase(synset, fg="cyan")
