"""Exports of the words that are added to WordNet."""

import logging

from kb.api.matching import find_model, match_synsets
from kb.api.reviews import described_synsets
from kb.defaults import LIKELY
from kb.errors import InputError, StateError
from kb.export.additions import source_id
from kb.export.ewe import write_script
from kb.export.lmf import write_extension
from kb.export.sheets import write_tsv
from kb.files import replacing
from kb.results.exporting import Export
from kb.session import Session
from kb.settings import Location, absolute
from kb_cypher import Row
from kb_loaders.wordnet import is_oewn

log = logging.getLogger("kb")

TSV_COLUMNS = (
    *("word", "pos", "synset", "name", "key", "wordnet"),
    *("status", "weight", "in_wordnet", "definition", "note", "source_id"),
)

# Princeton's releases as wn names them, by the id of their last verb. Repackaged copies, such as
# Debian's, have the same version number and other offsets.
LAST_VERB = "deflagrate%2:43:00::"
PRINCETON = {"02772310-v": "omw-en:1.4", "02778268-v": "omw-en31:1.4"}


def export_tsv(
    session: Session,
    path: Location,
    *,
    min_weight: float = LIKELY,
    accepted_only: bool = False,
    model: str | None = None,
) -> Export:
    """Write a row for each word added to a synset, with a sense key and WordNet's version.

    Args:
        path: The file to write.
        min_weight: The least weight of an undecided proposal.
        accepted_only: Leave out the undecided proposals.
        model: The model whose proposals count: `default` if it has any, and else all.

    Raises:
        InputError: The file cannot be written.
        NotFound: No such model has proposals.
    """
    version = session.require_wordnet()["version"]
    additions = added_senses(session, min_weight, accepted_only, model)
    synsets = described_synsets(session, (addition["synset"] for addition in additions))
    rows = []
    for addition in additions:
        synset = synsets[addition["synset"]]
        row = synset | addition | {"key": synset["keys"][:1], "wordnet": version}
        row |= {"word": addition["form"] or addition["word"], "source_id": source_id(addition)}
        rows.append([row[column] for column in TSV_COLUMNS])
    with replacing(path := absolute(path)) as scratch:
        write_tsv(scratch, TSV_COLUMNS, rows)
    return Export(path, len(rows))


def export_lmf(
    session: Session,
    path: Location,
    *,
    min_weight: float = LIKELY,
    accepted_only: bool = False,
    model: str | None = None,
    base: str | None = None,
) -> Export:
    """Write the added words as a WN-LMF extension, which the `wn` library adds to its base.

    Args:
        path: The file to write.
        min_weight: The least weight of an undecided proposal.
        accepted_only: Leave out the undecided proposals.
        model: The model whose proposals count: `default` if it has any, and else all.
        base: That lexicon's `id:version`; by default the one loaded from WN-LMF, or wn's copy
            of Princeton's WordNet.

    Raises:
        InputError: The file cannot be written.
        StateError: The base is not given, and cannot be told.
    """
    wordnet = session.require_wordnet()
    base = _base_lexicon(session, wordnet, base)
    additions = added_senses(session, min_weight, accepted_only, model)
    with replacing(path := absolute(path)) as scratch:
        write_extension(scratch, additions, base, wordnet.get("licence", ""))
    log.info("This extends %s. Add that to wn first, or wn skips the extension.", base)
    return Export(path, len(additions))


def export_ewe(
    session: Session,
    path: Location,
    *,
    min_weight: float | None = None,
    accepted_only: bool = False,
    model: str | None = None,
) -> Export:
    """Write the accepted words as a change script for EWE, Open English WordNet's editor.

    Args:
        path: The YAML file to write.
        min_weight: Also write undecided proposals of this weight or more.
        accepted_only: Leave those out, even with `min_weight`.
        model: The model whose proposals count: `default` if it has any, and else all.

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
    additions = added_senses(session, min_weight, accepted_only, model)
    with replacing(path := absolute(path)) as scratch:
        write_script(scratch, additions, wordnet["lexicon"])
    return Export(path, len(additions))


def added_senses(
    session: Session, min_weight: float | None, accepted_only: bool, model: str | None
) -> list[Row]:
    """The accepted words and, given a least weight, the undecided proposals that have it."""
    model = find_model(session, model)
    threshold = None if accepted_only else min_weight
    found = session.graph.one("export/additions", min_weight=threshold, model=model)["additions"]
    if not found:
        log.warning("No word is added to WordNet. `kb predict` and `kb review` add them.")
    return found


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
