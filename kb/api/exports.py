"""Exports of the words that are added to WordNet."""

import logging
from collections.abc import Sequence
from itertools import compress
from pathlib import Path

from kb.api.filtering import passing
from kb.api.matching import find_model, match_synsets
from kb.api.reviews import described_synsets, reviewer
from kb.errors import InputError, StateError
from kb.export.additions import source_id
from kb.export.ewe import write_script
from kb.export.lmf import write_extension
from kb.export.options import ExportOptions, LmfOptions, takes
from kb.export.sheets import write_tsv
from kb.files import replacing
from kb.results.exporting import Export
from kb.session import Session
from kb.settings import Location, absolute
from kb_analytics.offensive import offends_in
from kb_cypher import Row
from kb_loaders.wordnet import is_oewn

log = logging.getLogger("kb")

TSV_COLUMNS = (
    *("word", "pos", "synset", "name", "key", "wordnet"),
    *("status", "weight", "in_wordnet", "definition", "note", "source_id", "offensive"),
)
NONE_ACCEPTED = (
    "No word has been accepted, so the export adds none to WordNet. Accept proposals with "
    "`kb review`, or give --min-weight 0.5 to write undecided ones, of which some are wrong."
)
NONE_PROPOSED = (
    "No word has been accepted or has a proposal of that weight, so the export adds none to "
    "WordNet. Lower --min-weight, or run `kb predict` and `kb review`."
)

# Princeton's releases as wn names them, by the id of their last verb. Repackaged copies, such as
# Debian's, have the same version number and other offsets.
LAST_VERB = "deflagrate%2:43:00::"
PRINCETON = {"02772310-v": "omw-en:1.4", "02778268-v": "omw-en31:1.4"}


@takes(ExportOptions)
def export_tsv(session: Session, path: Location, options: ExportOptions) -> Export:
    """Write a row for each word added to a synset, with a sense key and WordNet's version.

    Args:
        path: The file to write.
        {options}

    Raises:
        InputError: The file cannot be written.
        NotFound: No such model has proposals.
    """
    version = session.require_wordnet()["version"]
    additions = added_senses(session, options)
    synsets = described_synsets(session, (addition["synset"] for addition in additions))
    rows = []
    for addition in additions:
        synset = synsets[addition["synset"]]
        row = synset | addition | {"key": synset["keys"][:1], "wordnet": version}
        row |= {"word": addition["form"] or addition["word"], "source_id": source_id(addition)}
        rows.append([row[column] for column in TSV_COLUMNS])
    with replacing(path := absolute(path)) as scratch:
        write_tsv(scratch, TSV_COLUMNS, rows)
    return summary(path, len(rows), additions)


@takes(LmfOptions)
def export_lmf(session: Session, path: Location, options: LmfOptions) -> Export:
    """Write the added words as a WN-LMF extension, which the `wn` library adds to its base.

    Args:
        path: The file to write.
        {options}

    Raises:
        InputError: The file cannot be written.
        StateError: The base is not given, and cannot be told.
    """
    wordnet = session.require_wordnet()
    base = _base_lexicon(session, wordnet, options.base)
    additions = added_senses(session, options)
    with replacing(path := absolute(path)) as scratch:
        write_extension(scratch, additions, base, wordnet.get("licence", ""))
    log.info("This extends %s. Add that to wn first, or wn skips the extension.", base)
    return summary(path, len(additions), additions)


@takes(ExportOptions)
def export_ewe(session: Session, path: Location, options: ExportOptions) -> Export:
    """Write the added words as a change script for EWE, Open English WordNet's editor.

    Args:
        path: The YAML file to write.
        {options}

    Raises:
        InputError: The file cannot be written.
        StateError: The knowledge base holds another WordNet.
    """
    wordnet = session.require_wordnet()
    if not is_oewn(wordnet.get("lexicon")):
        raise StateError(
            "EWE needs the ids of Open English WordNet's WN-LMF file, and this knowledge base "
            f"holds another WordNet ({wordnet.get('lexicon', wordnet['version'])}). Move the "
            "verdicts first: run `kb review export --verdicts verdicts.tsv` here, set KB_HOME to a "
            "new folder, and there run `kb load wordnet oewn`, `kb review import verdicts.tsv` and "
            "this command."
        )
    found = added_senses(session, options)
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
    return summary(path, len(additions), additions)


def added_senses(session: Session, options: ExportOptions) -> list[Row]:
    """The accepted words and, given a least weight, the undecided proposals that have it.

    Each row says whether it is `offensive`. An undecided slur for a neutral synset is left out.
    """
    model = find_model(session, options.model)
    threshold = None if options.accepted_only else options.min_weight
    by = reviewer(options.by) if options.by else None
    asked = {"min_weight": threshold, "model": model, "by": by}
    found = session.graph.one("export/additions", **asked)["additions"]
    snapshot, additions = session.snapshot, []
    pairs = [f"{row['word']}.{row['pos']}" for row in found], [row["synset"] for row in found]
    for row in compress(found, passing(session, *pairs, options.targets, options)):
        synset = snapshot.synsets.find(row["synset"])
        row["offensive"] = offends_in(snapshot, f"{row['word']}.{row['pos']}", synset)
        is_vouched_for = row["status"] == "accepted" or snapshot.is_offensive[synset]
        if is_vouched_for or not row["offensive"]:
            additions.append(row)
    if found and not additions:
        log.warning("None of the %s added words passes the filters.", f"{len(found):,}")
    elif not additions and by:
        log.warning("No word that %s accepted stands. `kb review list` shows the verdicts.", by)
    elif not additions:
        log.warning(NONE_ACCEPTED if threshold is None else NONE_PROPOSED)
    return additions


def summary(path: Path, count: int, additions: Sequence[Row]) -> Export:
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
