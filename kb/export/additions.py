"""How an added word and its synset are written.

An addition is a row of export/additions with its row of export/places. Unless its `relation` is
`synonym`, the word is in the new synset of its `sense`, and the row's synset is that one's place.
"""

from collections.abc import Iterable
from typing import NamedTuple

from more_itertools import map_reduce, unique_everseen

from kb.results.reviewing import SenseEntry
from kb_cypher import Row


class NewSynset(NamedTuple):
    sense: SenseEntry
    members: list[Row]  # an addition for each of its words
    places: list[Row]  # and one for each synset that it is placed at

    @property
    def is_satellite(self) -> bool:
        return self.members[0]["relation"] == "similar"


def is_new(addition: Row) -> bool:
    return addition["relation"] != "synonym"


def new_synsets(additions: Iterable[Row]) -> list[NewSynset]:
    groups = map_reduce(filter(is_new, additions), lambda addition: addition["sense"].id)
    return [
        NewSynset(
            rows[0]["sense"],
            list(unique_everseen(rows, lambda row: row["word"])),
            list(unique_everseen(rows, lambda row: row["synset"])),
        )
        for rows in groups.values()
    ]


def lemma_of(addition: Row) -> str:
    """The word with its reviewer's capitals, or else as its entry in WordNet has it."""
    return addition["form"] or (addition["entry"] or {}).get("form") or addition["word"]


def source_id(addition: Row, prefix: str = "") -> str:
    """The synset's id in its WN-LMF file, or else `prefix` and its offset. A satellite's has -s."""
    offset = addition["synset"].rpartition("-")[0]
    kind = "s" if addition["satellite"] else addition["pos"]
    return addition["lmf_synset"] or f"{prefix}{offset}-{kind}"
