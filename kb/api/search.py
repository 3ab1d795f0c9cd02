"""Synonym rules for Solr and Elasticsearch."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from wordfreq import word_frequency

from kb import api
from kb.api.exports import added_senses
from kb.defaults import LIKELY
from kb.errors import InputError
from kb.export import solr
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
from kb_loaders.english.ids import PARTS_OF_SPEECH, pos_of, word_name
from kb_loaders.english.offence import is_tainted
from kb_loaders.english.paradigms import inflections
from kb_loaders.english.spelling import fold_ligatures, normalise
from kb_loaders.english.tokens import parts
from kb_loaders.tables import read_table
from kb_loaders.text import lines

log = logging.getLogger("kb")

VOCABULARY_COLUMNS = {"term": ["terms", "word", "words"], "count": ["frequency"]}
MOST_KINDS = 16  # of a synset that is still narrow enough to stand for each of them

Terms = dict[str, set[str]]  # by synset


@dataclass(frozen=True)
class RuleOptions:
    """As `KnowledgeBase.export_solr` describes them."""

    min_weight: float
    accepted_only: bool
    model: str | None
    senses: int
    pos: str | None
    vocabulary: Location | None
    corpus: Location | None
    offensive: bool


def export_solr(
    session: Session,
    path: Location,
    *,
    min_weight: float = LIKELY,
    accepted_only: bool = False,
    model: str | None = None,
    senses: int = 1,
    pos: str | None = None,
    vocabulary: Location | None = None,
    corpus: Location | None = None,
    offensive: bool = False,
) -> Export:
    """Write a file of one-way synonym rules, for Solr and Elasticsearch.

    Args:
        path: The file to write.
        min_weight: The least weight of an undecided proposal.
        accepted_only: Leave out the undecided proposals.
        model: The model whose proposals count: `default` if it has any, and else all.
        senses: A word expands to the members of so many senses in each part of speech, and
            with `corpus` of any other that fits the documents.
        pos: Only this part of speech: n, v, a or r.
        vocabulary: A file that lists the index's terms, to which alone a word expands.
        corpus: A text file, or a folder of them, with the documents that will be searched.
            A word then expands only to their terms, in the senses that they have there.
        offensive: Allow slurs and obscenities.

    Raises:
        InputError: A file cannot be read or written.
        NotFound: No such model has proposals.
    """
    options = RuleOptions(
        min_weight, accepted_only, model, senses, pos, vocabulary, corpus, offensive
    )
    version = session.require_wordnet()["version"]
    with replacing(path := absolute(path)) as scratch:
        found = _rules(session, options)
        solr.write_file(scratch, found, f"Synonyms from WordNet {version}, exported by kb")
    if (size := path.stat().st_size) > solr.LARGEST_FILE:
        log.warning(
            "The file has %.1f MB, and SolrCloud takes 1 MB. Narrow it with --corpus, --vocabulary "
            "or --pos n, or raise jute.maxbuffer in both ZooKeeper and Solr.",
            size / 1e6,
        )
    return Export(path, len(found))


def export_elasticsearch(
    session: Session,
    path: Location,
    *,
    min_weight: float = LIKELY,
    accepted_only: bool = False,
    model: str | None = None,
    senses: int = 1,
    pos: str | None = None,
    vocabulary: Location | None = None,
    corpus: Location | None = None,
    offensive: bool = False,
) -> Export:
    """Write the rules of `export_solr` as the JSON body of `PUT _synonyms/<set>`.

    A set holds 10,000 rules. Of more, those of the commonest terms are kept, with a warning.

    Args:
        path: The file to write.
        min_weight: The least weight of an undecided proposal.
        accepted_only: Leave out the undecided proposals.
        model: The model whose proposals count: `default` if it has any, and else all.
        senses: How many of a word's first senses expand.
        pos: Only this part of speech: n, v, a or r.
        vocabulary: A file that lists the index's terms, to which alone a word expands.
        corpus: The documents that will be searched, to whose senses alone a word expands.
        offensive: Allow slurs and obscenities.

    Raises:
        InputError: A file cannot be read or written.
        NotFound: No such model has proposals.
    """
    options = RuleOptions(
        min_weight, accepted_only, model, senses, pos, vocabulary, corpus, offensive
    )
    with replacing(path := absolute(path)) as scratch:
        found = _rules(session, options)
        if len(found) > solr.LARGEST_SET:
            log.warning(
                "A synonyms set holds %s rules, so these are the commonest terms' of %s. Narrow "
                "them with --corpus, --vocabulary or --pos n, or write all with `kb export solr` "
                "and name that file in synonyms_path.",
                f"{solr.LARGEST_SET:,}",
                f"{len(found):,}",
            )
            kept = sorted(found, key=_commonness, reverse=True)[: solr.LARGEST_SET]
            found = {term: found[term] for term in sorted(kept)}
        solr.write_set(scratch, found)
    return Export(path, len(found))


def _commonness(term: str) -> float:
    """A phrase is far rarer than its words, and wordfreq knows only those."""
    words = term.replace("-", " ").split()
    return min(word_frequency(word, "en") for word in words) / 100 ** (len(words) - 1)


def _rules(session: Session, options: RuleOptions) -> dict[str, list[str]]:
    session.require_wordnet()
    wanted = part_of_speech(options.pos) if options.pos else PARTS_OF_SPEECH
    vocabulary = None if options.vocabulary is None else _vocabulary(absolute(options.vocabulary))
    additions = added_senses(session, options.min_weight, options.accepted_only, options.model)
    session.progress("Reading WordNet", 0, None)
    columns = session.graph.one("export/memberships", parts=list(PARTS_OF_SPEECH))
    every = list(map(Membership, *columns.values()))
    chosen = [sense for sense in every if pos_of(sense.synset) in wanted]
    additions = [row for row in additions if row["pos"] in wanted]
    if not options.offensive:
        chosen, additions = _polite(session, chosen, additions)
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
            terms = {
                s: {term for term in some if not is_tainted(term)} for s, some in terms.items()
            }
    if vocabulary is not None:
        terms = {synset: some & vocabulary for synset, some in terms.items()}

    found = rules.rules(meanings, terms, forms, {sense.word for sense in every})
    if vocabulary is not None and not found:
        log.warning(
            "No term in %s is a synonym of any word, so there are no rules. Put one term on each "
            "line, or head their column `term`.",
            options.vocabulary,
        )
    return found


def _polite(
    session: Session, senses: list[Membership], additions: list[Row]
) -> tuple[list[Membership], list[Row]]:
    """Without slurs and obscenities. A word with such a sense gets no other but by a verdict."""
    marked = session.graph.one("lexicon/offensive")
    slurs = set(zip(map(word_name, marked["words"]), marked["synsets"], strict=True))
    suspects = set(map(word_name, marked["words"]))
    return (
        [s for s in senses if (s.word, s.synset) not in slurs and not is_tainted(s.word)],
        [
            row
            for row in additions
            if not is_tainted(row["word"])
            if row["status"] == "accepted" or row["word"] not in suspects
        ],
    )


def _is_meant(addition: Row) -> bool:
    """A proposal for a word that has senses already is seldom what a search for it means."""
    return addition["status"] == "accepted" or not addition["in_wordnet"]


def _forms(session: Session) -> Forms:
    """The stored inflections. Those of a new word, or in an older graph, are made."""
    found = session.graph.one("export/inflections")
    stored = dict(zip(found["ids"], found["forms"], strict=True))
    irregular = dict(session.graph.one("lexicon/lemmas")["forms"])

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
    tagger = DocumentTagger(api.senses.disambiguator(session))
    texts = (line for file in corpus_files(corpus) for _, line in lines(file, in_pieces=True))
    if not (uses := list(tagger.uses(map(fold_ligatures, texts), session.progress))):
        raise InputError(f"{corpus} has no word of WordNet. Give English documents as plain text.")
    general: Counter[str] = Counter()
    for sense in every:
        general[sense.field] += sense.frequency + 1
    own, weights = document_senses(uses, {sense.synset: sense.field for sense in every}, general)

    terms = defaultdict(set, {synset: set(some) for synset, some in own.items()})
    nouns = [synset for synset in own if pos_of(synset) == "n"]
    for synset, near in session.graph.one("export/neighbours", ids=nouns, most=MOST_KINDS)["pairs"]:
        terms[near] |= own[synset]
    # The sense model knows WordNet's senses alone, so an added word counts wherever it stands.
    for synset, some in _spellings(added, forms).items():
        terms[synset] |= {term for term in some if all(map(tagger.seen.get, parts(term)))}
    return terms, weights


def _vocabulary(path: Path) -> set[str]:
    rows = read_table(path, VOCABULARY_COLUMNS, ["term"], is_list=True)
    terms = {normalise(row.cells["term"]) for row in rows}
    return terms | set(map(fold_ligatures, terms))
