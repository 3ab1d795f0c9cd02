"""A WN-LMF 1.1 extension: new senses for the synsets of a base lexicon, and new synsets."""

import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path
from typing import Any

from lxml import etree

from kb.export.additions import NewSynset, is_new, lemma_of, new_synsets, source_id
from kb_analytics.snapshot.new_senses import credit
from kb_cypher import Row

LEXICON = "kb"
DUBLIN_CORE = "https://globalwordnet.github.io/schemas/dc/"
POINTERS = {"kind": ("hypernym", "hyponym"), "similar": ("similar", "similar")}  # there and back
HEADER = (
    b'<?xml version="1.0" encoding="UTF-8"?>\n'
    b'<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">\n'
)


def write_extension(path: Path, additions: Sequence[Row], base: str, licence: str) -> None:
    """Write additions to the lexicon `base`, which is given as `id:version`."""
    base_id, _, base_version = base.partition(":")
    root = etree.Element("LexicalResource", nsmap={"dc": DUBLIN_CORE})
    extension = etree.SubElement(
        root,
        "LexiconExtension",
        id=LEXICON,
        label=f"Words added to {base_id}",
        language="en",
        email="",
        license=licence,
        # wn skips a version that it has added before.
        version=datetime.now(UTC).strftime("%Y%m%d.%H%M%S.%f"),
    )
    etree.SubElement(extension, "Extends", id=base_id, version=base_version)
    synsets = new_synsets(additions)
    members = [row for row in additions if not is_new(row)]
    members += (row for synset in synsets for row in synset.members)
    for _, senses in groupby(sorted(members, key=_word), _word):
        _add_entry(extension, list(senses), base_id)
    external = {
        id: etree.SubElement(extension, "ExternalSynset", id=id)
        for id in sorted({_place_id(addition, base_id) for addition in additions})
    }
    for synset in synsets:
        _add_synset(extension, synset, external, base_id)
    path.write_bytes(HEADER + etree.tostring(root, encoding="UTF-8", pretty_print=True))


def _word(addition: Row) -> tuple[str, str]:
    return lemma_of(addition), addition["pos"]


def _add_entry(extension: etree._Element, senses: Sequence[Row], base_id: str) -> None:
    word, pos = _word(senses[0])
    own_id = f"{LEXICON}-{_escaped(word)}"
    if external := _entry_id(senses[0], base_id):
        entry = etree.SubElement(extension, "ExternalLexicalEntry", id=external)
    else:
        entry = etree.SubElement(extension, "LexicalEntry", id=f"{own_id}-{pos}")
        etree.SubElement(entry, "Lemma", writtenForm=_text(word), partOfSpeech=pos)
    for sense in _best_first(senses):
        synset = sense["sense"].id if is_new(sense) else sense["synset"]
        etree.SubElement(
            entry,
            "Sense",
            id=f"{own_id}-{_escaped(synset.replace('-', '.'))}",
            synset=f"{LEXICON}-{synset}" if is_new(sense) else _place_id(sense, base_id),
            **_metadata(sense),
        )


def _add_synset(
    extension: etree._Element, synset: NewSynset, external: dict[str, etree._Element], base_id: str
) -> None:
    """Add a new synset, with pointers to its places and back, as wn infers no reverse."""
    id, first = f"{LEXICON}-{synset.sense.id}", synset.members[0]
    pos = "s" if synset.is_satellite else first["pos"]
    element = etree.SubElement(
        extension, "Synset", id=id, ili="", partOfSpeech=pos, **_metadata(first)
    )
    if first["lexname"]:
        element.set("lexfile", "adj.all" if synset.is_satellite else first["lexname"])
    etree.SubElement(element, "Definition").text = _text(synset.sense.definition)
    for place in synset.places:
        (there, back), target = POINTERS[place["relation"]], _place_id(place, base_id)
        etree.SubElement(element, "SynsetRelation", relType=there, target=target)
        etree.SubElement(external[target], "SynsetRelation", relType=back, target=id)
    for example in synset.sense.examples:
        etree.SubElement(element, "Example").text = _text(example)


def _metadata(addition: Row) -> dict[str, Any]:
    attributes = {"status": addition["status"], "confidenceScore": str(_confidence(addition))}
    if addition["offensive"]:
        attributes["note"] = "offensive"
    if sense := addition["sense"]:
        attributes[f"{{{DUBLIN_CORE}}}source"] = _text(credit(sense.source))
    return attributes


def _text(text: str) -> str:
    """Without the characters that XML cannot hold."""
    return re.sub(r"[\x00-\x1f\ufffe\uffff]", " ", text)


def _best_first(senses: Iterable[Row]) -> list[Row]:
    return sorted(senses, key=_confidence, reverse=True)


def _confidence(addition: Row) -> float:
    return 1.0 if addition["status"] == "accepted" else addition["weight"]


def _place_id(addition: Row, base_id: str) -> str:
    """The base's own id if it was loaded from WN-LMF, and else the Open Multilingual Wordnet's."""
    return source_id(addition, f"{base_id}-")


def _entry_id(addition: Row, base_id: str) -> str | None:
    """The id of the word's entry in the base, where that is certain.

    Lexicons escape punctuation in their own ways, and a wrong id makes the whole file unusable.
    """
    if not (entry := addition["entry"]):
        return None
    if entry["lmf_id"]:
        return entry["lmf_id"]
    form = entry["form"].replace(" ", "_")
    return f"{base_id}-{form}-{addition['pos']}" if re.fullmatch(r"[\w.]+", form, re.A) else None


def _escaped(text: str) -> str:
    """A text as part of an XML id. No two texts give the same one."""
    return re.sub(r"[^A-Za-z0-9. ]", lambda mark: f"-{ord(mark[0]):x}-", text).replace(" ", "_")
