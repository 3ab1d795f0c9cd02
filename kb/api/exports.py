"""Exports of the words and synsets that are added to WordNet."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from kb.api.additions import added_senses
from kb.api.matching import match_synsets
from kb.api.reviews import described_synsets
from kb.errors import InputError, StateError
from kb.export.additions import is_new, source_id
from kb.export.ewe import write_script
from kb.export.lmf import write_extension
from kb.export.sheets import write_tsv
from kb.files import replacing
from kb.options import ExportOptions, LmfOptions, listing
from kb.results.reports import Export
from kb.session import Session
from kb.settings import Location, absolute
from kb_analytics.snapshot.new_senses import credit
from kb_cypher import Row
from kb_loaders.wordnet import is_oewn

log = logging.getLogger("kb")

TSV_COLUMNS = (
    *("word", "pos", "synset", "name", "key", "wordnet"),
    *("status", "weight", "in_wordnet", "definition", "note", "source_id", "offensive"),
    *("relation", "hypernym", "hypernym_key", "examples", "source"),
)

# Princeton's releases as wn names them, by the id of their last verb. Repackaged copies, such as
# Debian's, have the same version number and other offsets.
LAST_VERB = "deflagrate%2:43:00::"
PRINCETON = {"02772310-v": "omw-en:1.4", "02778268-v": "omw-en31:1.4"}


@listing(ExportOptions)
def export_tsv(session: Session, path: Location, **options: Any) -> Export:
    """Write a row for each word added to a synset or in a new one, with WordNet's sense keys.

    Args:
        path: The file to write.
        {options}

    Raises:
        InputError: The file cannot be written.
        NotFound: No such model has proposals.
    """
    chosen, version = ExportOptions(**options), session.require_wordnet()["version"]
    additions = added_senses(session, chosen, new_senses=True)
    synsets = described_synsets(session, (addition["synset"] for addition in additions))
    records = (_record(addition, synsets[addition["synset"]], version) for addition in additions)
    rows = [[record.get(column) for column in TSV_COLUMNS] for record in records]
    with replacing(path := absolute(path)) as scratch:
        write_tsv(scratch, TSV_COLUMNS, rows)
    return export_report(path, len(rows), additions)


def _record(addition: Row, synset: Row, version: str) -> Row:
    """An addition's row. A new synset has its own id and definition, and not its hypernym's."""
    record = synset | addition | {"key": synset["keys"][:1], "wordnet": version}
    record |= {"word": addition["form"] or addition["word"], "source_id": source_id(addition)}
    record["examples"] = None
    if sense := addition["sense"]:
        record |= {"examples": " | ".join(sense.examples), "source": credit(sense.source)}
    if is_new(addition):
        record |= {"hypernym": record["synset"], "hypernym_key": record["key"]}
        record |= {"synset": sense.id, "name": sense.id, "definition": sense.definition}
        record |= {"key": None, "source_id": None}
    return record


@listing(LmfOptions)
def export_lmf(session: Session, path: Location, **options: Any) -> Export:
    """Write the added words as a WN-LMF extension, which the `wn` library adds to its base.

    Args:
        path: The file to write.
        {options}

    Raises:
        InputError: The file cannot be written.
        StateError: The base is not given, and cannot be told.
    """
    chosen, wordnet = LmfOptions(**options), session.require_wordnet()
    base = _base_lexicon(session, wordnet, chosen.base)
    additions = added_senses(session, chosen, new_senses=True)
    with replacing(path := absolute(path)) as scratch:
        write_extension(scratch, additions, base, wordnet.get("licence", ""))
    log.info("This extends %s. Add that to wn first, or wn skips the extension.", base)
    return export_report(path, len(additions), additions)


@listing(ExportOptions)
def export_ewe(session: Session, path: Location, **options: Any) -> Export:
    """Write the added words as a change script for EWE, Open English WordNet's editor.

    Args:
        path: The YAML file to write.
        {options}

    Raises:
        InputError: The file cannot be written.
        StateError: The knowledge base holds another WordNet.
    """
    chosen, wordnet = ExportOptions(**options), session.require_wordnet()
    if not is_oewn(wordnet.get("lexicon")):
        raise StateError(
            "EWE needs the ids of Open English WordNet's WN-LMF file, and this knowledge base "
            f"holds another WordNet ({wordnet.get('lexicon', wordnet['version'])}). Move the "
            "verdicts first: run `kb review export --verdicts verdicts.tsv` here, set KB_HOME to a "
            "new folder, and there run `kb load wordnet oewn`, `kb review import verdicts.tsv` and "
            "this command."
        )
    found = added_senses(session, chosen, new_senses=True)
    names = set(session.graph.one("export/names", ids=[row["synset"] for row in found])["ids"])
    additions = [row for row in found if row["synset"] not in names]
    outside = [row for row in found if row["synset"] in names]
    with replacing(path := absolute(path)) as scratch:
        write_script(scratch, additions, outside, wordnet["lexicon"])
    if outside:
        log.warning(
            "Words for proper names (%s) stand as comments at the end of the script. Their synsets "
            "are in Open English Namenet's repository, so EWE would refuse the whole script.",
            f"{len(outside):,}",
        )
    return export_report(path, len(additions), additions)


def export_report(path: Path, count: int, additions: Sequence[Row]) -> Export:
    accepted = sum(row["status"] == "accepted" for row in additions)
    return Export(path, count, accepted=accepted, proposed=len(additions) - accepted)


def _base_lexicon(session: Session, wordnet: Row, given: str | None) -> str:
    if given is not None:
        if not all(given.partition(":")):
            raise InputError(f"Give the base {given!r} as ID:VERSION, such as omw-en:1.4.")
        return given
    last_verb = match_synsets(session, [LAST_VERB]).get(LAST_VERB, "")
    if base := wordnet.get("lexicon") or PRINCETON.get(last_verb):
        return base
    raise StateError(
        f"This copy of WordNet {wordnet['version']} does not have Princeton's offsets, so its "
        "base lexicon is unknown. Load that lexicon's WN-LMF file, or name one that has the "
        "same offsets with --base ID:VERSION."
    )
