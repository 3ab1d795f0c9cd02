"""Synonym rules for Solr and Elasticsearch."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import compress
from pathlib import Path
from typing import NamedTuple

from wordfreq import word_frequency

from kb.api.exports import added_senses, summary
from kb.api.senses import reader
from kb.errors import InputError
from kb.export import solr
from kb.export.options import RuleOptions, takes
from kb.files import replacing
from kb.references import part_of_speech
from kb.results.exporting import Export
from kb.session import Session
from kb.settings import Location, absolute
from kb_analytics.search import rules
from kb_analytics.search.documents import DocumentTagger, document_senses
from kb_analytics.search.rules import Forms, Meaning, Membership
from kb_cypher import Row
from kb_loaders.corpus import corpus_files
from kb_loaders.english.ids import PARTS_OF_SPEECH, pos_of
from kb_loaders.english.offence import is_tainted
from kb_loaders.english.paradigms import inflections
from kb_loaders.english.spelling import fold_ligatures, normalise
from kb_loaders.english.tokens import parts
from kb_loaders.tables import read_table
from kb_loaders.text import lines

log = logging.getLogger("kb")

VOCABULARY_COLUMNS = {"term": ["terms", "word", "words"], "count": ["frequency"]}

Terms = dict[str, set[str]]  # by synset


class Found(NamedTuple):
    rules: dict[str, list[str]]
    additions: list[Row]  # that the rules draw on
    offensive: set[str]  # the terms whose rules hold a slur or an obscenity


@takes(RuleOptions)
def export_solr(session: Session, path: Location, options: RuleOptions) -> Export:
    """Write a file of one-way synonym rules, for Solr and Elasticsearch.

    Args:
        path: The file to write.
        {options}

    Raises:
        InputError: A file cannot be read or written.
        NotFound: No such model has proposals.
    """
    version = session.require_wordnet()["version"]
    with replacing(path := absolute(path)) as scratch:
        found = _rules(session, options)
        title = f"Synonyms from WordNet {version}, exported by kb"
        solr.write_file(scratch, found.rules, found.offensive, title)
    if (size := path.stat().st_size) > solr.LARGEST_FILE:
        log.warning(
            "The file has %.1f MB, and SolrCloud takes 1 MB. Narrow it with --corpus, --vocabulary "
            "or --pos n, or raise jute.maxbuffer in both ZooKeeper and Solr.",
            size / 1e6,
        )
    return summary(path, len(found.rules), found.additions)


@takes(RuleOptions)
def export_elasticsearch(session: Session, path: Location, options: RuleOptions) -> Export:
    """Write the rules of `export_solr` as the JSON body of `PUT _synonyms/<set>`.

    A set holds 10,000 rules. Of more, those of the commonest terms are kept, with a warning.

    Args:
        path: The file to write.
        {options}

    Raises:
        InputError: A file cannot be read or written.
        NotFound: No such model has proposals.
    """
    with replacing(path := absolute(path)) as scratch:
        found = _rules(session, options)
        kept = found.rules
        if len(kept) > solr.LARGEST_SET:
            log.warning(
                "A synonyms set holds %s rules, so these are the commonest terms' of %s. Narrow "
                "them with --corpus, --vocabulary or --pos n, or write all with `kb export solr` "
                "and name that file in synonyms_path.",
                f"{solr.LARGEST_SET:,}",
                f"{len(kept):,}",
            )
            commonest = sorted(kept, key=_commonness, reverse=True)[: solr.LARGEST_SET]
            kept = {term: kept[term] for term in sorted(commonest)}
        solr.write_set(scratch, kept, found.offensive)
    return summary(path, len(kept), found.additions)


def _commonness(term: str) -> float:
    """A phrase is far rarer than its words, and wordfreq knows only those."""
    words = term.replace("-", " ").split()
    return min(word_frequency(word, "en") for word in words) / 100 ** (len(words) - 1)


def _rules(session: Session, options: RuleOptions) -> Found:
    session.require_wordnet()
    wanted = part_of_speech(options.pos) if options.pos else PARTS_OF_SPEECH
    vocabulary = None if options.vocabulary is None else _vocabulary(absolute(options.vocabulary))
    additions = added_senses(session, options)
    session.progress("Reading WordNet", 0, None)
    every = rules.memberships(session.snapshot)
    chosen = [sense for sense in every if pos_of(sense.synset) in wanted]
    additions = [row for row in additions if row["pos"] in wanted]
    marked = compress(every, session.snapshot.memberships.is_offensive)
    slurs = {(sense.word, sense.synset) for sense in marked}
    if not options.offensive:
        chosen, additions = _polite(chosen, additions, slurs)
    forms = _forms(session)

    added = [(row["word"], row["synset"]) for row in additions if _is_meant(row)]
    meanings = [*rules.first_senses(chosen, options.senses), *added]
    if options.corpus is None:
        members = [(sense.word, sense.synset) for sense in chosen]
        members += [(row["word"], row["synset"]) for row in additions]
        terms = _synonyms(members) if vocabulary is None else _spellings(members, forms)
    else:
        terms, weights = _in_documents(session, absolute(options.corpus), every, added, forms)
        meanings += rules.plausible_senses(chosen, weights)
        forms = _with_closed_compounds(forms)
        if not options.offensive:
            rude = _spellings(slurs, forms)
            terms = {
                synset: {term for term in some - rude[synset] if not is_tainted(term)}
                for synset, some in terms.items()
            }
    if vocabulary is not None:
        terms = {synset: some & vocabulary for synset, some in terms.items()}

    lemmas = {sense.word for sense in every}
    found = rules.rules(meanings, terms, forms, lemmas)
    if vocabulary is not None and not found:
        log.warning(
            "No term in %s is a synonym of any word, so there are no rules. Put one term on each "
            "line, or head their column `term`.",
            options.vocabulary,
        )
    if not options.offensive:
        return Found(found, additions, set())
    slurs |= {(row["word"], row["synset"]) for row in additions if row["offensive"]}
    return Found(found, additions, _offensive_rules(meanings, terms, forms, lemmas, slurs))


def _polite(
    senses: list[Membership], additions: list[Row], slurs: set[Meaning]
) -> tuple[list[Membership], list[Row]]:
    """Without slurs and obscenities. A word with such a sense gets no other but by a verdict."""
    suspects = {word for word, _ in slurs}
    return (
        [s for s in senses if (s.word, s.synset) not in slurs and not is_tainted(s.word)],
        [
            row
            for row in additions
            if not row["offensive"]
            if row["status"] == "accepted" or row["word"] not in suspects
        ],
    )


def _offensive_rules(
    meanings: list[Meaning], terms: Terms, forms: Forms, lemmas: set[str], slurs: set[Meaning]
) -> set[str]:
    """The terms whose rules lead from an offensive word, or to one."""
    sources = [meaning for meaning in meanings if meaning in slurs or is_tainted(meaning[0])]
    spellings = _spellings(slurs, forms)
    targets = {
        synset: {term for term in some if term in spellings[synset] or is_tainted(term)}
        for synset, some in terms.items()
    }
    return {
        *rules.rules(sources, terms, forms, lemmas),
        *rules.rules(meanings, targets, forms, lemmas),
    }


def _is_meant(addition: Row) -> bool:
    """A proposal for a word that has senses already is seldom what a search for it means."""
    return addition["status"] == "accepted" or not addition["in_wordnet"]


def _forms(session: Session) -> Forms:
    """The stored inflections. Those of a new word, or in an older graph, are made."""
    found = session.graph.one("export/inflections")
    stored = dict(zip(found["ids"], found["forms"], strict=True))
    irregular = session.snapshot.irregular

    def forms(word: str, pos: str) -> list[str]:
        id = f"{word}.{pos}"
        return stored[id] if id in stored else inflections(id, irregular)

    return forms


def _with_closed_compounds(forms: Forms) -> Forms:
    """People type `letterbox` for WordNet's `letter box`."""

    def more(word: str, pos: str) -> list[str]:
        own = list(forms(word, pos))
        if pos == "n" and word.count(" ") + word.count("-") == 1:
            own += [form.replace(" ", "").replace("-", "") for form in (word, *own)]
        return own

    return more


def _synonyms(members: Iterable[Meaning]) -> Terms:
    """The members of each synset that has several."""
    terms = defaultdict(set)
    for word, synset in members:
        terms[synset].add(word)
    return {synset: words for synset, words in terms.items() if len(words) > 1}


def _spellings(members: Iterable[Meaning], forms: Forms) -> Terms:
    """The members of each synset, in every form."""
    terms: Terms = defaultdict(set)
    for word, synset in members:
        terms[synset].update([word, *forms(word, pos_of(synset))])
    return terms


def _in_documents(
    session: Session, corpus: Path, every: list[Membership], added: list[Meaning], forms: Forms
) -> tuple[Terms, dict[str, float]]:
    """The documents' terms for each synset, or for one next to it; and the fields' weights."""
    tagger = DocumentTagger(reader(session))
    texts = (line for file in corpus_files(corpus) for _, line in lines(file, in_pieces=True))
    if not (uses := list(tagger.uses(map(fold_ligatures, texts), session.progress))):
        raise InputError(f"{corpus} has no word of WordNet. Give English documents as plain text.")
    general: Counter[str] = Counter()
    for sense in every:
        general[sense.field] += sense.frequency + 1
    own, weights = document_senses(uses, {sense.synset: sense.field for sense in every}, general)

    terms = defaultdict(set, {synset: set(some) for synset, some in own.items()})
    nouns = [synset for synset in own if pos_of(synset) == "n"]
    for synset, near in rules.neighbours(session.snapshot, nouns):
        terms[near] |= own[synset]
    # The sense model knows WordNet's senses alone, so an added word counts wherever it stands.
    for synset, some in _spellings(added, forms).items():
        terms[synset] |= {term for term in some if all(map(tagger.seen.get, parts(term)))}
    return terms, weights


def _vocabulary(path: Path) -> set[str]:
    rows = read_table(path, VOCABULARY_COLUMNS, ["term"], is_list=True)
    terms = {normalise(row.cells["term"]) for row in rows}
    return terms | set(map(fold_ligatures, terms))
