"""Syn.VSM from a user's corpus, with the parse of each sentence that it is asked about."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

from kb_analytics.doc import Token
from kb_analytics.papers.synvsm import DependencyVectors, Link, SynVSM, dependency_vectors
from kb_analytics.substitutes.cooccurrence import Cooccurrence
from kb_loaders.conllu import letters, links, parse_texts, read_parses, token_at
from kb_loaders.corpus import corpus_files
from kb_loaders.text import checksum

log = logging.getLogger("kb")

COUNTING = "Counting dependencies"


def syntactic_ranker(cooccurrence: Cooccurrence, corpus: Path, parses: Path | None) -> SynVSM:
    """The corpus is counted once and kept. Without `parses`, spaCy parses each sentence."""
    files, store, lemma_of = corpus_files(corpus), cooccurrence.snapshot.store, cooccurrence.key_of

    def counted() -> Iterator[tuple[str, Link]]:
        number = 0
        for number, parse in enumerate((p for file in files for p in read_parses(file)), 1):
            store.progress(COUNTING, number, None)
            yield from ((word, link) for word, found in links(parse, lemma_of) for link in found)
        store.progress(COUNTING, number, number)

    key = cooccurrence.snapshot.digest, checksum(files)
    vectors = store.table(
        "DependencyVectors", key, DependencyVectors, lambda: dependency_vectors(counted())
    )
    given = {letters("".join(t.form for t in p)): p for p in read_parses(parses)} if parses else {}

    def links_of(token: Token) -> Sequence[Link]:
        if parses is None:
            (parse,), before = parse_texts([token.left + token.form + token.right]), token.left
        elif letters(token.text) in given:
            parse, before = given[letters(token.text)], token.text[: token.start]
        else:
            log.warning("%s has no parse of %.40r, so its context is ignored.", parses, token.text)
            return []
        position = token_at(parse, before)
        return links(parse, lemma_of)[position][1] if position >= 0 else []

    return SynVSM(vectors, links_of)
