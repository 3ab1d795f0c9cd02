"""Putting a ranker of substitutes together from the snapshot, the vectors and the user's models."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kb.api.inventories import require_inventory
from kb.api.senses import reader
from kb.api.sources import word_vectors
from kb.api.word_lists import thesaurus
from kb.errors import InputError
from kb.session import Session
from kb.settings import Location, absolute
from kb_analytics.papers.addcos_ranker import AddCos
from kb_analytics.papers.sense_filter import Filtered
from kb_analytics.substitutes.assembly import assemble
from kb_analytics.substitutes.config import ENCODER, LANGUAGE_MODEL, RANKERS
from kb_analytics.substitutes.rankers import Ranker, load_networks, with_networks
from kb_analytics.substitutes.substituter import Substituter


@dataclass(frozen=True, kw_only=True)
class ModelOptions:
    """What rankers draw on.

    Args:
        vectors: The set of word vectors.
        encoder: For the `encoder` ranker: another encoder's name on the model hub, or its folder.
        language_model: Likewise, another masked language model.
        corpus: For `synvsm`: CoNLL-U, or plain text for spaCy to parse.
        parses: For `synvsm`: the sentences as CoNLL-U, in place of spaCy.
        sense_model: `default`, or `large`, which needs the `encoder` extra.
    """

    vectors: str = "default"
    encoder: Location | None = None
    language_model: Location | None = None
    corpus: Location | None = None
    parses: Location | None = None
    sense_model: str = "default"


@dataclass(frozen=True, kw_only=True)
class RankerOptions(ModelOptions):
    """Which substitutes are offered, and how they are ranked.

    Args:
        ranker: `default`, `encoder`, `addcos` or `synvsm`.
        inventory: The clusters to draw on. With `addcos` and `synvsm` it turns on the sense filter.
        offensive: Allow slurs and obscenities.
        wordnet_only: Leave out the new senses of glossaries.
    """

    ranker: str = "default"
    inventory: str | None = None
    offensive: bool = False
    wordnet_only: bool = False


def substituter(session: Session, options: RankerOptions) -> Substituter:
    session = session.keeping_to_wordnet(options.wordnet_only)
    session.require_wordnet()
    if options.inventory is not None:
        require_inventory(session, options.inventory)
    parts = reader(session, options.sense_model), word_vectors(session, options.vectors)
    found = assemble(*parts, thesaurus(session), options.inventory or "default")
    return replace(found, offensive=options.offensive)


def chosen_ranker(session: Session, options: RankerOptions) -> tuple[Substituter, Ranker]:
    check_rankers([options.ranker], options)
    found = substituter(session, options)
    ranker = named_ranker(session, options.ranker, found, options)
    if options.inventory is not None and options.ranker in ("addcos", "synvsm"):
        ranker = Filtered(ranker, found.default)
    return found, ranker


def named_ranker(session: Session, name: str, found: Substituter, options: ModelOptions) -> Ranker:
    if name == "addcos":
        return AddCos(word_vectors(session, options.vectors))
    if name == "encoder":
        names = str(options.encoder or ENCODER), str(options.language_model or LANGUAGE_MODEL)
        networks = session.store.remembered("networks", names, lambda: load_networks(*names))
        return with_networks(found.default, networks)
    if name == "synvsm" and options.corpus:
        from kb.api.syntax import syntactic_ranker

        parses = absolute(options.parses) if options.parses else None
        cooccurrence = found.extractor.context_model.cooccurrence
        return syntactic_ranker(cooccurrence, absolute(options.corpus), parses)
    return found.default


def check_rankers(names: Sequence[str], options: ModelOptions) -> None:
    """Refuse a ranker that lacks what it needs, and a model that no ranker would use."""
    for name in names:
        if name not in RANKERS:
            raise InputError(f"There is no ranker {name!r}. Use {', '.join(RANKERS)}.")
    if "synvsm" in names and not options.corpus:
        raise InputError("synvsm needs --corpus: CoNLL-U, or plain text for spaCy to parse.")
    users = {"encoder": ("encoder", "language_model"), "synvsm": ("corpus", "parses")}
    for ranker, fields in users.items():
        if ranker not in names and (unused := [name for name in fields if getattr(options, name)]):
            raise InputError(f"--{unused[0].replace('_', '-')} goes with --ranker {ranker}.")
