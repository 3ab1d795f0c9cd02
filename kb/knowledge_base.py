"""The public class. Each method is a function of `kb.api`, which has its options and its work."""

import functools
import inspect
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar, cast

from kb import api
from kb.errors import InputError, StateError, translated
from kb.session import BUNDLED, Session
from kb_analytics.caching import cached_property

Function = TypeVar("Function", bound=Callable[..., Any])


class _LazyMethod:
    """Imports its function when it is first used, so that a look-up never pays for scikit-learn."""

    def __init__(self, find: Callable[[], Callable[..., Any]], in_bundle: bool) -> None:
        self._find, self._in_bundle = find, in_bundle

    @cached_property
    def _function(self) -> Callable[..., Any]:
        return _public(self._find(), self._in_bundle)

    def __get__(self, instance: object, owner: type | None = None) -> Callable[..., Any]:
        return self._function.__get__(instance, owner)


def _method(find: Callable[[], Function], *, in_bundle: bool = False) -> Function:
    """A method. A handle on a bundle has only those that are `in_bundle`."""
    return cast(Function, _LazyMethod(find, in_bundle))


def _public(function: Callable[..., Any], in_bundle: bool) -> Callable[..., Any]:
    """A public method starts a server that has stopped, and raises every fault as a `kb.Error`."""
    _, *parameters = inspect.signature(function).parameters.values()
    takes = [one.name for one in parameters if one.kind is not one.VAR_POSITIONAL]
    takes_any = any(one.kind is one.VAR_KEYWORD for one in parameters)

    def check(self: Session, options: Mapping[str, Any]) -> None:
        if self.settings.bundle and not in_bundle:
            raise StateError(BUNDLED % self.settings.bundle)
        if not takes_any and (unknown := options.keys() - takes):
            raise InputError(
                f"{function.__name__} has no option {min(unknown)!r}. It takes {', '.join(takes)}."
            )

    @functools.wraps(function)
    def call(self: Session, /, *args: Any, **kwargs: Any) -> Any:
        check(self, kwargs)
        with translated(), self.call():
            return function(self, *args, **kwargs)

    @functools.wraps(function)
    def generator(self: Session, /, *args: Any, **kwargs: Any) -> Iterator[Any]:
        check(self, kwargs)
        with translated(), self.call():
            yield from function(self, *args, **kwargs)

    return generator if inspect.isgeneratorfunction(function) else call


class KnowledgeBase(Session):
    """WordNet, paraphrases and all that was computed from them. Get one from `kb.open()`.

    Besides the errors that it lists, any method may raise `ServerError` if Neo4j cannot be used,
    and `StateError` if nothing is loaded yet or a restore is under way.
    """

    # Loading
    load = _method(lambda: api.loading.load)
    load_wordnet = _method(lambda: api.loading.load_wordnet)
    load_ppdb = _method(lambda: api.loading.load_ppdb)
    load_vectors = _method(lambda: api.loading.load_vectors)
    load_semcor = _method(lambda: api.loading.load_semcor)
    load_glosses = _method(lambda: api.loading.load_glosses)
    load_glossary = _method(lambda: api.glossaries.load_glossary)
    load_clusters = _method(lambda: api.published_clusters.load_clusters)
    load_thesaurus = _method(lambda: api.witness_sources.load_thesaurus)
    load_translations = _method(lambda: api.witness_sources.load_translations)
    load_encoder = _method(lambda: api.encoder.load_encoder)
    embed = _method(lambda: api.embedding.embed)
    remove_source = _method(lambda: api.loading.remove_source)

    # Looking up
    show = _method(lambda: api.lookup.show, in_bundle=True)
    words = _method(lambda: api.lookup.words, in_bundle=True)
    synset = _method(lambda: api.lookup.synset, in_bundle=True)
    synonyms = _method(lambda: api.synonyms.synonyms, in_bundle=True)
    completions = _method(lambda: api.matching.completions, in_bundle=True)
    similarity = _method(lambda: api.similarity.similarity, in_bundle=True)
    read_pairs = _method(lambda: api.similarity.read_pairs, in_bundle=True)
    query = _method(lambda: api.queries.query)
    queries = _method(lambda: api.queries.queries)
    query_text = _method(lambda: api.queries.query_text)
    browse = _method(lambda: api.browser.browse)
    py2neo = _method(lambda: api.notebooks.py2neo)

    # Senses
    disambiguate = _method(lambda: api.senses.disambiguate, in_bundle=True)
    disambiguate_file = _method(lambda: api.senses.disambiguate_file, in_bundle=True)

    # Placing
    place = _method(lambda: api.placing.place, in_bundle=True)
    place_file = _method(lambda: api.placing.place_file, in_bundle=True)
    find = _method(lambda: api.placing.find, in_bundle=True)
    gaps = _method(lambda: api.gaps.gaps, in_bundle=True)
    export_gaps = _method(lambda: api.gaps.export_gaps, in_bundle=True)

    # Attachments
    predict = _method(lambda: api.attachments.predict)
    proposals = _method(lambda: api.proposals.proposals)
    explain = _method(lambda: api.attachments.explain, in_bundle=True)
    read_targets = _method(lambda: api.targets.read_targets)
    remove_model = _method(lambda: api.proposals.remove_model)

    # Clusters
    cluster = _method(lambda: api.clusters.cluster)
    clusters = _method(lambda: api.inventories.clusters, in_bundle=True)
    remove_inventory = _method(lambda: api.inventories.remove_inventory)

    # Substitutes
    substitute = _method(lambda: api.substitutes.substitute, in_bundle=True)
    substitute_file = _method(lambda: api.substitutes.substitute_file, in_bundle=True)
    augment = _method(lambda: api.augmentation.augment, in_bundle=True)
    variants = _method(lambda: api.augmentation.variants, in_bundle=True)
    variants_file = _method(lambda: api.augmentation.variants_file, in_bundle=True)

    # Reviews
    review_queue = _method(lambda: api.queue.review_queue)
    review = _method(lambda: api.reviews.review)
    undo_review = _method(lambda: api.reviews.undo_review)
    reviews = _method(lambda: api.reviews.reviews)
    export_queue = _method(lambda: api.sheets.export_queue)
    export_reviews = _method(lambda: api.sheets.export_reviews)
    import_reviews = _method(lambda: api.sheets.import_reviews)

    # Blocks
    block = _method(lambda: api.blocks.block)
    undo_block = _method(lambda: api.blocks.undo_block)
    blocks = _method(lambda: api.blocks.blocks, in_bundle=True)
    import_blocks = _method(lambda: api.blocks.import_blocks)

    # Exports
    export_tsv = _method(lambda: api.exports.export_tsv)
    export_lmf = _method(lambda: api.exports.export_lmf)
    export_ewe = _method(lambda: api.exports.export_ewe)
    export_solr = _method(lambda: api.search.export_solr)
    export_elasticsearch = _method(lambda: api.search.export_elasticsearch)
    export_rules = _method(lambda: api.search.export_rules)
    export_bundle = _method(lambda: api.preparing.export_bundle)

    # Evaluation
    evaluate_senses = _method(lambda: api.sense_evaluation.evaluate_senses)
    evaluate_places = _method(lambda: api.place_evaluation.evaluate_places)
    evaluate_attachments = _method(lambda: api.attachment_evaluation.evaluate_attachments)
    evaluate_clusters = _method(lambda: api.cluster_evaluation.evaluate_clusters)
    evaluate_substitutes = _method(lambda: api.substitute_evaluation.evaluate_substitutes)

    # Upkeep
    status = _method(lambda: api.status.status, in_bundle=True)
    backup = _method(lambda: api.backups.backup)
    restore = _method(lambda: api.backups.restore)
