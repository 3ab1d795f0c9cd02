"""Putting a ranker together from the graph, the vectors and the user's models."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from kb.api.inventories import require_inventory
from kb.api.senses import disambiguator
from kb.api.sources import word_vectors
from kb.api.witnesses import thesaurus
from kb.errors import InputError
from kb.session import Session
from kb.settings import absolute
from kb.substitution.syntax import syntactic_ranker
from kb_analytics.embeddings.vectors import Vectors
from kb_analytics.substitutes.assembly import assemble
from kb_analytics.substitutes.config import ENCODER, LANGUAGE_MODEL, RANKERS, RankerConfig
from kb_analytics.substitutes.filtering import Filtered
from kb_analytics.substitutes.rankers import AddCos, Ranker, load_networks, with_networks
from kb_analytics.substitutes.substituter import Substituter

log = logging.getLogger("kb")


def chosen_ranker(
    session: Session, name: str, inventory: str | None, config: RankerConfig, *, offensive: bool
) -> tuple[Substituter, Ranker]:
    check_rankers([name], config)
    substituter = build_substituter(session, config.vectors, inventory, config.sense_model)
    ranker = build_ranker(session, name, substituter, config)
    if inventory is not None and name in ("addcos", "synvsm"):
        ranker = Filtered(ranker, substituter.default)
    return replace(substituter, offensive=offensive), ranker


def build_substituter(
    session: Session,
    vectors: str = "default",
    inventory: str | None = None,
    sense_model: str = "default",
) -> Substituter:
    with session.at_a_glance() as commit:
        resources = session.resources()
        if inventory is not None:
            require_inventory(session, inventory)
        if vectors != "default" or session.sources("vectors"):
            space = word_vectors(session, vectors)
        else:
            log.warning("No vectors are loaded, so the ranking is rough. Run `kb load vectors`.")
            space = Vectors.none()
        senses = disambiguator(session, sense_model)
        listed = thesaurus(session)
    return assemble(resources, space, senses, listed, commit, inventory or "default")


def build_ranker(
    session: Session, name: str, substituter: Substituter, config: RankerConfig
) -> Ranker:
    default = substituter.default
    if name == "addcos":
        return AddCos(word_vectors(session, config.vectors))
    if name == "encoder":
        names = str(config.encoder or ENCODER), str(config.language_model or LANGUAGE_MODEL)
        networks = session.resources().remembered("networks", names, lambda: load_networks(*names))
        return with_networks(default, networks)
    if name == "synvsm" and config.corpus:
        corpus, parses = absolute(config.corpus), absolute(config.parses) if config.parses else None
        return syntactic_ranker(
            session.resources(), corpus, parses, substituter.extractor.readings.key
        )
    return default


def check_rankers(names: Sequence[str], config: RankerConfig) -> None:
    """Refuse a ranker that lacks what it needs, and a model that no ranker would use."""
    for name in names:
        if name not in RANKERS:
            raise InputError(f"There is no ranker {name!r}. Use {', '.join(RANKERS)}.")
    if "synvsm" in names and not config.corpus:
        raise InputError("synvsm needs --corpus: CoNLL-U, or plain text for spaCy to parse.")
    users = {"encoder": ("encoder", "language_model"), "synvsm": ("corpus", "parses")}
    for ranker, options in users.items():
        if ranker not in names and (unused := [name for name in options if getattr(config, name)]):
            raise InputError(f"--{unused[0].replace('_', '-')} goes with --ranker {ranker}.")
