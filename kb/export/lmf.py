"""A WN-LMF 1.1 extension: new senses for the synsets of a base lexicon."""

import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path

from lxml import etree

from kb.export.additions import lemma_of, source_id
from kb_cypher import Row

LEXICON = "kb"
HEADER = (
    b'<?xml version="1.0" encoding="UTF-8"?>\n'
    b'<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">\n'
)


def write_extension(path: Path, additions: Sequence[Row], base: str, licence: str) -> None:
    """Write additions to the lexicon `base`, which is given as `id:version`."""
    base_id, _, base_version = base.partition(":")
    root = etree.Element("LexicalResource")
    extension = etree.SubElement(
        root,
        "LexiconExtension",
        id=LEXICON,
        label=f"Words added to {base_id} from paraphrases",
        language="en",
        email="",
        license=licence,
        # wn skips a version that it has added before.
        version=datetime.now(UTC).strftime("%Y%m%d.%H%M%S.%f"),
    )
    etree.SubElement(extension, "Extends", id=base_id, version=base_version)
    for _, senses in groupby(sorted(additions, key=_word), _word):
        _add_entry(extension, list(senses), base_id)
    for id in sorted({_synset_id(addition, base_id) for addition in additions}):
        etree.SubElement(extension, "ExternalSynset", id=id)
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
        etree.SubElement(entry, "Lemma", writtenForm=word, partOfSpeech=pos)
    for sense in _best_first(senses):
        element = etree.SubElement(
            entry,
            "Sense",
            id=f"{own_id}-{_escaped(sense['synset'].replace('-', '.'))}",
            synset=_synset_id(sense, base_id),
            status=sense["status"],
            confidenceScore=str(_confidence(sense)),
        )
        if sense["offensive"]:
            element.set("note", "offensive")


def _best_first(senses: Iterable[Row]) -> list[Row]:
    return sorted(senses, key=_confidence, reverse=True)


def _confidence(addition: Row) -> float:
    return 1.0 if addition["status"] == "accepted" else addition["weight"]


def _synset_id(addition: Row, base_id: str) -> str:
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
