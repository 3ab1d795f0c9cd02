"""Words and synsets as dictionary entries."""

from collections.abc import Sequence
from itertools import groupby

from kb.cli.page import Page, Phrase, phrase, series
from kb.references import POS_NAMES
from kb.results.looking import Relation, Synset, WeightedWord, Word

# A word's entry has only these, which tell its senses apart. A synset's entry has all.
TELLING_RELATIONS = ("hypernym", "instance_hypernym", "similar_to", "entails", "antonym")
LIKELY = 0.5
FEW = 5
MANY = 24


def word_entry(page: Page, word: Word, complete: bool) -> None:
    few, many = (None, None) if complete else (FEW, MANY)
    senses = f"{len(word.senses)} sense{'s' * (len(word.senses) != 1)}"
    page.heading(word.name, [POS_NAMES[word.pos], senses if word.in_wordnet else "not in WordNet"])
    for sense in word.senses:
        gloss(page, sense, number=str(sense.rank or "+"), examples=None if complete else 1)
        telling = [r for r in sense.relations if complete or r.type in TELLING_RELATIONS]
        _relations(page, telling, few)
        page.field("proposed", series(_weighted(sense.proposals), few))
        page.gap()

    for at, synset in enumerate(word.proposed_for[:few]):
        line = _name(synset.name) + weight(synset.weight) + phrase(synset.definition)
        page.field("" if at else "may mean", line)
    # A source without scores gives every pair one weight, which says nothing.
    scored = len({paraphrase.weight for paraphrase in word.paraphrases}) > 1
    words = [
        phrase(p.word) + phrase(f"{p.weight:.2f}" * scored, dim=True) for p in word.paraphrases
    ]
    page.field("paraphrases", series(words, many))
    for inventory, clusters in groupby(word.clusters, lambda cluster: cluster.inventory):
        page.gap()
        page.field("clusters", phrase(f"of the inventory {inventory}", dim=True))
        for number, cluster in enumerate(clusters, 1):
            aligned = [f"≈ {name}" for name in _name(" ".join(cluster.synsets[:1]))]
            members = series([phrase(word, fg="magenta") for word in cluster.words], few and 8)
            page.field(f"{number:>10}", members + aligned)


def synset_entry(page: Page, synset: Synset, complete: bool) -> None:
    many = None if complete else MANY
    page.heading(synset.name, [synset.lexname or POS_NAMES[synset.pos], synset.id])
    gloss(page, synset, named=False)
    page.gap()
    _relations(page, synset.relations, many)
    page.field(
        "proposed", series(_weighted(synset.proposals), many), _label_width(synset.relations)
    )


def gloss(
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


def weight(value: float) -> Phrase:
    return phrase(f"{value:.2f}", dim=True)


def _weighted(proposals: Sequence[WeightedWord]) -> list[Phrase]:
    return [
        phrase(proposal.word, fg="yellow", bold=proposal.weight >= LIKELY) + weight(proposal.weight)
        for proposal in proposals
    ]


def _relations(page: Page, relations: Sequence[Relation], limit: int | None) -> None:
    ordered = sorted(relations, key=lambda relation: "hypernym" not in relation.type)
    for kind, group in groupby(ordered, lambda relation: relation.type):
        names = [_name(name) for name in dict.fromkeys(relation.name for relation in group)]
        label = "instance of" if kind == "instance_hypernym" else kind.replace("_", " ")
        page.field(label, series(names, limit), _label_width(relations))


def _label_width(relations: Sequence[Relation]) -> int:
    return max([11, *(len(r.type) for r in relations if r.type != "instance_hypernym")]) + 2


def _name(synset: str) -> Phrase:
    return phrase(synset, fg="cyan")
