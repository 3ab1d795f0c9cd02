"""Putting a substituter together from what the jobs share."""

from kb_analytics.embeddings.vectors import Vectors
from kb_analytics.models import shipped
from kb_analytics.resources import Resources
from kb_analytics.substitutes.candidates import CandidateSource
from kb_analytics.substitutes.context_model import ContextModel
from kb_analytics.substitutes.features import FeatureExtractor
from kb_analytics.substitutes.grammar import Grammar, read_frames
from kb_analytics.substitutes.hearing import Listener, prototype_rows
from kb_analytics.substitutes.listings import Listings
from kb_analytics.substitutes.neighbourhood import Neighbourhood
from kb_analytics.substitutes.rankers import LinearRanker, Stage
from kb_analytics.substitutes.reading import Capitals, Reader
from kb_analytics.substitutes.readings import Readings
from kb_analytics.substitutes.substituter import Substituter
from kb_analytics.substitutes.tact import Tact
from kb_analytics.substitutes.tagging import Tagger
from kb_analytics.substitutes.usage import count_usage
from kb_analytics.substitutes.vetted import VettedSynonyms
from kb_analytics.thesaurus import Thesaurus
from kb_analytics.wsd.disambiguator import Disambiguator
from kb_analytics.wsd.model import EncoderSenseModel
from kb_cypher.graph import Commit

HEARD = 24  # drawn candidates that the encoder reads


def assemble(
    resources: Resources,
    vectors: Vectors,
    disambiguator: Disambiguator,
    thesaurus: Thesaurus | None,
    commit: Commit,
    inventory: str = "default",
) -> Substituter:
    """What takes long to make is kept in `resources`, and candidates until the next `commit`."""
    lexicon, graph, model = resources.lexicon, resources.graph, disambiguator.model

    def prepare() -> tuple[FeatureExtractor, Tagger]:
        readings = Readings(lexicon, resources.lemmatiser)
        usage = resources.cached(
            "usage", (), lambda: count_usage(lexicon, readings, resources.progress)
        )
        extractor = FeatureExtractor(
            Neighbourhood(lexicon),
            ContextModel(usage, vectors, readings),
            Grammar(resources.cached("frames", (), lambda: read_frames(graph)), usage),
            Listings(thesaurus, lexicon) if thesaurus else None,
            resources.cached("vetted", (), lambda: VettedSynonyms.read(graph, lexicon)),
        )
        return extractor, Tagger(lexicon, readings, usage)

    extractor, tagger = resources.remembered("substituter", (vectors.checksum, thesaurus), prepare)
    stages = [Stage("frequency", extractor.features)]
    if isinstance(model, EncoderSenseModel):
        rows = resources.cached("prototypes", (), lambda: prototype_rows(graph, lexicon, model))
        listener = Listener(model, lexicon, rows)
        stages = [Stage("senses", extractor.features), Stage("default", listener.features, HEARD)]
    capitals = resources.cached("capitals", (), lambda: Capitals.read(graph))
    candidates = resources.remembered(
        f"candidates-{inventory}",
        (commit, extractor),
        lambda: CandidateSource(
            graph, commit, extractor.neighbourhood, extractor.listings, extractor.vetted, inventory
        ),
    )
    return Substituter(
        candidates,
        extractor,
        LinearRanker(stages, shipped("rankers")),
        Reader(tagger, disambiguator, capitals, candidates.accepted),
        resources.cached("tact", (), lambda: Tact.read(graph, lexicon)),
        resources.progress,
    )
