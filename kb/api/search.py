"""Synonym rules for Solr and Elasticsearch."""

import heapq
import logging
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

from more_itertools import map_reduce

from kb.api.additions import added_senses
from kb.api.exports import export_report
from kb.api.senses import reader
from kb.errors import InputError
from kb.export import solr
from kb.export.sheets import write_sheet
from kb.files import replacing
from kb.options import RuleOptions, listing
from kb.references import part_of_speech
from kb.results.reports import Export
from kb.session import Session
from kb.settings import Location, absolute
from kb_analytics.search.documents import DocumentReader, Documents
from kb_analytics.search.priors import Priors
from kb_analytics.search.rules import Rule, RuleMaker
from kb_analytics.search.spellings import Spellings, tokens
from kb_analytics.search.synonyms import Addition, Synonyms
from kb_analytics.snapshot import Sense
from kb_analytics.snapshot.new_senses import credit
from kb_cypher import Row
from kb_loaders.corpus import corpus_files
from kb_loaders.english.ids import PARTS_OF_SPEECH
from kb_loaders.english.spelling import fold_ligatures, normalise
from kb_loaders.english.tokens import parts
from kb_loaders.tables import read_table
from kb_loaders.text import lines

log = logging.getLogger("kb")

VOCABULARY_COLUMNS = {"term": ["terms", "word", "words"], "count": ["frequency"]}
QUERY_COLUMNS = {
    "query": ["queries", "search", "search query", "search term", "term", "keyword", "q"],
    "count": ["frequency", "searches"],
}
TABLE_COLUMNS = ("query", "term", "score", "synset", "name", "definition", "offensive")


@listing(RuleOptions)
def export_solr(session: Session, path: Location, **options: Any) -> Export:
    """Write a file of one-way synonym rules, for Solr and Elasticsearch.

    Args:
        path: The file to write.
        {options}

    Raises:
        InputError: A file cannot be read or written.
        NotFound: No such model has proposals.
    """
    chosen, version = RuleOptions(**options), session.require_wordnet()["version"]
    with replacing(path := absolute(path)) as scratch:
        rules, additions = _rules(session, chosen)
        by_query = map_reduce(rules, lambda rule: rule.query)
        title = f"Synonyms from WordNet {version}, exported by kb"
        solr.write_file(scratch, by_query, title)
    if (size := path.stat().st_size) > solr.LARGEST_FILE:
        log.warning(
            "The file has %.1f MB, and SolrCloud takes 1 MB. Narrow it with --corpus, --queries, "
            "--vocabulary or --pos n, or raise jute.maxbuffer in both ZooKeeper and Solr.",
            size / 1e6,
        )
    return export_report(path, len(by_query), additions)


@listing(RuleOptions)
def export_elasticsearch(session: Session, path: Location, **options: Any) -> Export:
    """Write the rules of `export_solr` as the JSON body of `PUT _synonyms/<set>`.

    A set holds 10,000 rules. Of more, those of the commonest terms are kept, with a warning.

    Args:
        path: The file to write.
        {options}

    Raises:
        InputError: A file cannot be read or written.
        NotFound: No such model has proposals.
    """
    chosen = RuleOptions(**options)
    with replacing(path := absolute(path)) as scratch:
        rules, additions = _rules(session, chosen)
        kept = map_reduce(rules, lambda rule: rule.query)
        if len(kept) > solr.LARGEST_SET:
            log.warning(
                "A synonyms set holds %s rules, so these are the commonest terms' of %s. Narrow "
                "them with --corpus, --queries, --vocabulary or --pos n, or write all with "
                "`kb export solr` and name that file in synonyms_path.",
                f"{solr.LARGEST_SET:,}",
                f"{len(kept):,}",
            )
            commonest = heapq.nlargest(solr.LARGEST_SET, kept, key=partial(_zipf, session))
            kept = {term: kept[term] for term in sorted(commonest)}
        solr.write_set(scratch, kept)
    return export_report(path, len(kept), additions)


@listing(RuleOptions)
def export_rules(session: Session, path: Location, **options: Any) -> Export:
    """Write the rules of `export_solr` for review: a row for each query and term.

    A row has the sense that the two share, and as its score the probability that both mean it.

    Args:
        path: The .tsv, .csv or .xlsx file to write.
        {options}

    Raises:
        InputError: A file cannot be read or written.
        NotFound: No such model has proposals.
    """
    rules, additions = _rules(session, RuleOptions(**options))
    rows = [
        [r.query, r.term, round(r.score, 3), *_described(session, r.sense), r.is_offensive]
        for r in rules
    ]
    write_sheet(path := absolute(path), TABLE_COLUMNS, rows)
    return export_report(path, len(rows), additions)


def _described(session: Session, sense: Sense | None) -> list[str]:
    """A sense's id, name or glossary, and definition. A rule between forms has no sense."""
    if sense is None:
        return ["", "", ""]
    if sense.new >= 0:
        new = session.overlay.new_senses[sense.new]
        return [new.id, credit(new.source), new.definition]
    snapshot, at = session.snapshot, sense.synset
    return [snapshot.synsets[at], snapshot.synset_names[at], snapshot.definitions[at]]


def _zipf(session: Session, term: str) -> float:
    """A term's Zipf frequency. That of a phrase is lowered, as wordfreq knows only its words."""
    return session.snapshot.frequencies.zipf(term) - 2 * (len(parts(term)) - 1)


def _rules(session: Session, options: RuleOptions) -> tuple[list[Rule], list[Row]]:
    """The rules, and the added words that they draw on."""
    session = session.keeping_to_wordnet(options.wordnet_only)
    session.require_wordnet()
    wanted = part_of_speech(options.pos) if options.pos else PARTS_OF_SPEECH
    vocabulary = _read_terms(options.vocabulary, VOCABULARY_COLUMNS)
    queries = _read_terms(options.queries, QUERY_COLUMNS)
    additions = added_senses(session, options)
    additions = [row for row in additions if options.offensive or not row["offensive"]]

    session.progress("Reading WordNet", 0, None)
    synonyms = _synonyms(session, additions, options)
    priors = Priors(synonyms, reader(session).model, wanted)
    documents = None
    if options.corpus is None:
        terms = {t: priors.of_form(t) for t in vocabulary} or priors.of_lemmas(synonyms.words)
    else:
        documents = _documents(session, absolute(options.corpus), synonyms, priors)
        terms = {t: s for t, s in documents.terms.items() if not vocabulary or t in vocabulary}

    session.progress("Making rules", 0, None)
    spellings, first_senses = Spellings(session.snapshot), options.senses or 0
    maker = RuleMaker(synonyms, priors, spellings, documents, first_senses, options.offensive)
    rules = maker.rules(terms)
    if vocabulary and not rules:
        log.warning(
            "No term in %s is a synonym of any word, so there are no rules. Put one term on each "
            "line, or head their column `term`.",
            options.vocabulary,
        )
    elif queries and not (rules := _triggered_by(rules, queries)):
        log.warning(
            "No word in %s has a synonym here, so there are no rules. Put one query on each line, "
            "or head their column `query`.",
            options.queries,
        )
    return rules, additions


def _synonyms(session: Session, additions: Iterable[Row], options: RuleOptions) -> Synonyms:
    find = session.snapshot.synsets.find
    added = (
        Addition(f"{row['word']}.{row['pos']}", find(row["synset"]), row["status"] == "accepted")
        for row in additions
    )
    has_corpus = options.corpus is not None
    return Synonyms(session.overlay, added, loose=options.loose, for_documents=has_corpus)


def _documents(session: Session, corpus: Path, synonyms: Synonyms, priors: Priors) -> Documents:
    texts = (line for file in corpus_files(corpus) for _, line in lines(file, in_pieces=True))
    documents = DocumentReader(reader(session), synonyms, priors).read(
        map(fold_ligatures, texts), session.progress
    )
    if not any(map(priors.words, documents.terms)):
        raise InputError(f"{corpus} has no word of WordNet. Give English documents as plain text.")
    return documents


def _triggered_by(rules: list[Rule], queries: Iterable[str]) -> list[Rule]:
    """The rules whose words stand side by side in some query."""
    sides = {rule.query: tuple(tokens(rule.query)) for rule in rules}
    unused = set(sides.values())
    sizes = set(map(len, unused))
    for words in map(tokens, queries):
        unused -= {tuple(words[at : at + size]) for at in range(len(words)) for size in sizes}
    return [rule for rule in rules if sides[rule.query] not in unused]


def _read_terms(path: Location | None, columns: dict[str, list[str]]) -> set[str]:
    """The texts in the first of the columns."""
    if path is None:
        return set()
    name = next(iter(columns))
    rows = read_table(absolute(path), columns, [name], is_list=True)
    if not (texts := {normalise(row.cells[name]) for row in rows} - {""}):
        raise InputError(f"{path} is empty. Put one {name} on each line.")
    return texts | set(map(fold_ligatures, texts))
