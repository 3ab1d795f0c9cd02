"""The loaded sources that a job asks for, each refused with a remedy if it cannot serve."""

import logging
import re
from contextlib import suppress

from kb.errors import NotFound, StateError
from kb.session import Session
from kb_analytics.embeddings.vectors import Vectors
from kb_cypher import Row

WITNESS_KINDS = ("thesaurus", "translations")
SYNSET_KEY = re.compile(rb'"\d{8}-[nvar]"')


def require_paraphrases(session: Session) -> None:
    if not session.sources("ppdb"):
        raise StateError("No paraphrases are loaded. Run `kb load` or `kb load ppdb FILE`.")


def check_scores(session: Session) -> None:
    """Say what a score threshold does to paraphrases that have no score."""
    found = session.graph.one("core/scores")
    if not found["scored"]:
        raise StateError(
            "The loaded paraphrases have no scores, so a threshold would leave none. Leave "
            "out --min-score, or load a scored pack, as with `kb load ppdb s-lexical`."
        )
    if found["unscored"]:
        logging.getLogger("kb").info(
            "The score threshold leaves out the paraphrases that have no score."
        )


def sets_with_synsets(session: Session) -> list[str]:
    """The names of the sets of vectors, in this home, that have synsets among their keys."""
    names = (source["name"] for source in session.sources("vectors"))
    keys = {name: session.settings.vectors / name / "keys.json" for name in names}
    return [n for n, path in keys.items() if path.exists() and SYNSET_KEY.search(path.read_bytes())]


def run_inputs(session: Session, command: str, parameters: Row) -> list[str]:
    """The sources that a `predict` or `cluster` with these parameters would now compute from."""
    synsets = sets_with_synsets(session) if command == "predict" else []
    listed = session.sources(*WITNESS_KINDS) if parameters.get("classifier") == "witnesses" else []
    witnesses = [f"{source['name']}@{source['checksum']}" for source in listed]
    return [*session.inputs(parameters["vectors"], *synsets), *witnesses]


def word_vectors(session: Session, name: str = "default") -> Vectors:
    """The set of this name, once its files are known to be those that were loaded."""
    checksums = {source["name"]: source["checksum"] for source in session.sources("vectors")}
    if not checksums:
        raise StateError("No vectors are loaded yet. Run `kb load` or `kb load vectors FILE`.")
    if name not in checksums:
        raise NotFound(f"No vectors are named {name!r}. Give --vectors {' or '.join(checksums)}.")
    folder = session.settings.vectors / name
    if not folder.is_dir():
        raise StateError(
            f"The vectors {name!r} were loaded from another home, and are not in {folder}. "
            "Load them here too, with `kb load` or `kb load vectors FILE`."
        )

    def read() -> Vectors:
        with suppress(FileNotFoundError):
            if (vectors := Vectors.read(folder)).checksum == checksums[name]:
                return vectors
        raise StateError(
            f"{folder} holds other vectors than were loaded as {name!r}. Load them again, with "
            f"`kb load` or `kb load vectors FILE --name {name}`."
        )

    return session.store.remembered(f"vectors {name}", checksums[name], read)
