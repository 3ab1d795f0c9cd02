"""Training word vectors."""

import hashlib
import os
from collections.abc import Iterator
from dataclasses import asdict

from kb.api.locating import locked_source
from kb.errors import InputError
from kb.loading import vectors
from kb.loading.source import SourceNode
from kb.results.reports import Loaded
from kb.session import Session
from kb.settings import Location, absolute
from kb_loaders import corpus
from kb_loaders.scratch import scratch_folder
from kb_loaders.vectors import in_batches, require_gensim

LARGEST = 2**31 - 1  # gensim keeps its settings in C integers


def embed(
    session: Session,
    path: Location,
    *,
    name: str | None = None,
    tagged: bool | None = None,
    dimensions: int = 300,
    window: int = 3,
    min_count: int = 100,
    sample: float = 0.0001,
    negative: int = 10,
    epochs: int = 5,
    workers: int | None = None,
    seed: int = 0,
) -> Loaded:
    """Train skip-gram vectors, by default with the papers' settings, and keep them as a set.

    Args:
        path: A text file, or a folder of them.
        name: The set's name; by default the corpus's.
        tagged: Whether tokens have tags, as in `bugs/NNS`; by default as it looks.
        dimensions: The length of a vector.
        window: Context words on each side.
        min_count: Leave out words that occur less often.
        sample: Thin out words that are more frequent than this.
        negative: Negative samples for each context word.
        epochs: Passes over the corpus.
        workers: Threads; by default one for each core.
        seed: It fixes the result, if there is one worker.

    Raises:
        InputError: The corpus cannot be read, or a setting is out of range.
        StateError: The corpus is too small.
    """
    require_gensim("Training vectors")
    from kb_analytics.embeddings.skipgram import SkipGramConfig, train

    cores = (os.cpu_count() or 1) if workers is None else workers
    training = SkipGramConfig(dimensions, window, min_count, sample, negative, epochs, cores, seed)
    for setting, value in asdict(training).items():
        least = 0 if setting in ("sample", "seed") else 1
        if not least <= value <= LARGEST:
            raise InputError(f"{setting} cannot be {value}. Give {least} to {LARGEST:,}.")
    given = absolute(path)
    files = corpus.corpus_files(given)
    has_tags = corpus.is_tagged(files) if tagged is None else tagged
    # A bad name fails before the training.
    with locked_source(session, name, given, "vectors") as source:
        name = source.name

    def sentences() -> Iterator[list[str]]:
        for done, file in enumerate(files):
            session.progress("Reading the corpus", done, len(files))
            yield from corpus.sentences(file, has_tags)
        session.progress("Reading the corpus", len(files), len(files))

    session.settings.home.mkdir(parents=True, exist_ok=True)
    with scratch_folder(session.settings.home) as scratch:
        keys, words, contexts = train(sentences(), training, scratch, session.progress)
    batches = in_batches(list(keys), words, contexts)
    digest = hashlib.sha256(words.data).hexdigest()
    about = {"version": f"skip-gram on {given.name}", "licence": "unknown"}
    with session.writing("embed"):
        source, folder = SourceNode(session.graph, name, "vectors"), session.settings.vectors / name
        return vectors.store(
            source, folder, batches, digest, session.progress, about=about, tagged=has_tags
        )
