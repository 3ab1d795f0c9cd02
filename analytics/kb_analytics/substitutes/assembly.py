"""Putting a substituter together."""

from operator import call

from kb_analytics.embeddings.vectors import Vectors
from kb_analytics.models import shipped
from kb_analytics.senses.reader import Reader
from kb_analytics.substitutes.candidates import CandidateSource
from kb_analytics.substitutes.context_features import ContextFeatures
from kb_analytics.substitutes.context_model import ContextModel
from kb_analytics.substitutes.cooccurrence import Cooccurrence
from kb_analytics.substitutes.features import FeatureExtractor
from kb_analytics.substitutes.grammar import Grammar
from kb_analytics.substitutes.listings import Listings
from kb_analytics.substitutes.neighbourhood import Neighbourhood
from kb_analytics.substitutes.offence import OffenceFilter
from kb_analytics.substitutes.rankers import LinearRanker, Stage
from kb_analytics.substitutes.strict import StrictSynonyms
from kb_analytics.substitutes.substituter import Substituter
from kb_analytics.thesaurus import Thesaurus
from kb_analytics.threads import on_all_cores
from kb_loaders.english.inflection import inflect

SHORTLIST = 24  # drawn candidates that the encoder reads


def assemble(
    reader: Reader, vectors: Vectors, thesaurus: Thesaurus | None, inventory: str
) -> Substituter:
    """Facts of words last as long as the snapshot, and candidates as long as its overlay."""
    snapshot, store = reader.snapshot, reader.snapshot.store

    def prepare() -> tuple[FeatureExtractor, OffenceFilter]:
        # The encoder and the table of inflections are slow to open, and can do so side by side.
        list(on_all_cores(call, [lambda: reader.model.encoder, lambda: inflect("word", "NNS")]))
        cooccurrence = Cooccurrence(snapshot)
        extractor = FeatureExtractor(
            Neighbourhood(snapshot),
            ContextModel(cooccurrence, vectors),
            Grammar(snapshot, cooccurrence.counts),
            Listings(thesaurus, snapshot) if thesaurus else None,
            StrictSynonyms(snapshot),
        )
        return extractor, OffenceFilter(snapshot)

    extractor, offence = store.remembered(
        "features", (snapshot, vectors.checksum, thesaurus), prepare
    )
    sources = extractor.neighbourhood, extractor.listings, extractor.strict, inventory
    candidates = store.remembered(
        "candidates", (reader.overlay, sources), lambda: CandidateSource(reader.overlay, *sources)
    )
    stages = [
        Stage("senses", extractor.features),
        Stage("default", ContextFeatures(reader.model).features, SHORTLIST),
    ]
    ranker = LinearRanker(stages, shipped(store, "rankers"))
    return Substituter(reader, candidates, extractor, ranker, offence)
