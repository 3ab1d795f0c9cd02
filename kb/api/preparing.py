"""Working out the snapshot's tables ahead of the jobs, for a home or for a bundle."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial

from kb.api.attachments import attachment_config, attachment_scorer
from kb.api.placing import placer
from kb.api.ranking import RankerOptions, substituter
from kb.bundle import Bundle
from kb.errors import StateError
from kb.results.reports import BundleExport
from kb.session import Session
from kb.settings import Location, Settings, absolute
from kb_analytics.senses.network import open_network
from kb_analytics.senses.texts import SynsetTexts
from kb_analytics.shards import alongside
from kb_analytics.similarity.taxonomy import Taxonomy
from kb_analytics.snapshot import stored


def export_bundle(session: Session, path: Location) -> BundleExport:
    """Write all that look-ups and text jobs need, verdicts included, for `kb.open(bundle=...)`.

    Args:
        path: A new or empty folder, or a bundle to replace.

    Raises:
        InputError: The folder holds other files, or cannot be written.
        StateError: The encoder or the default vectors are not loaded.
    """
    Bundle.require_replaceable(folder := absolute(path))
    prepare_text_jobs(session)
    # A new handle opens those tables alone, and none that they were made from.
    with Session(session.settings, session.progress) as fresh, fresh.call():
        prepare_text_jobs(fresh)
        session.progress("Writing the bundle", 0, None)
        sources = [s for s in fresh.sources() if s["kind"] != "vectors" or s["name"] == "default"]
        state, vectors = replace(fresh.state, sources=sources), session.settings.vectors / "default"
        bundle = Bundle.write(folder, state, fresh.store.opened, vectors)
    return BundleExport(folder, bundle.fingerprint, bundle.size)


@contextmanager
def preparing_all(session: Session) -> Iterator[None]:
    """The block runs once text jobs are ready. Proposals keep another core busy meanwhile.

    A job that needs what this home lacks is left unprepared, and will say so itself.
    """
    session.overlay.prepare()
    with alongside(partial(prepare_proposals, session.settings)):
        with suppress(StateError):
            prepare_text_jobs(session)
            stored.prepare(placer(session).index)
            open_network(session.store, session.settings.encoder, {})  # which reads definitions
        yield
        session.progress("Preparing proposals", 0, None)


def prepare_text_jobs(session: Session) -> None:
    """And look-ups."""
    snapshot, found = session.snapshot, substituter(session, RankerOptions())
    model, features = found.reader.model, found.extractor
    session.overlay.prepare()
    _ = snapshot.frequencies
    open_network(session.store, session.settings.encoder, model.weights)
    stored.prepare(snapshot, Taxonomy(snapshot), SynsetTexts(snapshot), model.space, found.offence)
    stored.prepare(model, features.neighbourhood, features.grammar, features.strict)
    stored.prepare(features.context_model, features.context_model.cooccurrence)


def prepare_proposals(settings: Settings) -> None:
    with suppress(StateError), Session(settings) as session, session.call():
        scorer = attachment_scorer(session, attachment_config(session))
        stored.prepare(scorer.background, scorer.screen)
