"""How alike words or synsets are, for one pair or for many."""

import logging
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain, repeat
from typing import Any, overload

import numpy as np
from scipy.sparse import csr_array

from kb.api.matching import find_synset, match_synsets, match_words, unknown_word_message
from kb.defaults import MEASURES
from kb.errors import InputError, NotFound
from kb.references import is_synset
from kb.results.looking import Similarity
from kb.results.table import Table
from kb.session import Session
from kb.settings import Location, absolute
from kb_analytics.similarity import measures
from kb_analytics.similarity.taxonomy import NONE, Taxonomy
from kb_analytics.similarity.words import Scorer, most_alike
from kb_analytics.sparse import Floats
from kb_loaders.information_content import read_counts
from kb_loaders.text import checksum
from kb_loaders.word_pairs import read_word_pairs

log = logging.getLogger("kb")

KNOWN = 0.99  # the share of a file's synsets that must be this WordNet's


@overload
def similarity(  # type: ignore[overload-overlap]  # a str is also an iterable of str
    session: Session, a: str, b: str, **options: Any
) -> Similarity: ...


@overload
def similarity(
    session: Session,
    a: Iterable[str] | Iterable[Sequence[str]],
    b: Iterable[str] | None = None,
    **options: Any,
) -> Table[Similarity]: ...


def similarity(  # type: ignore[misc]
    session: Session,
    a: Any,
    b: Any = None,
    *,
    measure: str = "path",
    pos: str | None = None,
    counts: Location | None = None,
) -> Similarity | Table[Similarity]:
    """Return how alike two words or synsets are, with their lowest common hypernym.

    Two words get the score of their most alike senses. In a batch, what WordNet lacks gets
    the score None.

    Args:
        a: A word or a synset, a list of them, or, without `b`, a list of pairs.
        b: Another, or a list that is as long as `a`. One alone is compared with all of a list.
        measure: As in NLTK `path`, `wup`, `lch`, `res`, `jcn` or `lin`; or `sense`, the cosine
            in the sense model.
        pos: Only this part of speech of a word: n, v, a or r.
        counts: For `res`, `jcn` and `lin`, a file such as NLTK's ic-brown.dat; by default
            WordNet's own tagged counts.

    Raises:
        NotFound: WordNet lacks one of a single pair.
        InputError: There is no such measure, or the counts are not this WordNet's.
        StateError: The measure `sense` lacks the encoder.
    """
    if not (isinstance(a, str) and isinstance(b, str)):
        return _compare(session, *_columns(a, b), measure, pos, counts)
    session.require_wordnet()
    for text in (a, b):
        _require_senses(session, text, pos)
    return _compare(session, [a], [b], measure, pos, counts)[0]


def read_pairs(session: Session, path: Location) -> list[tuple[str, str]]:
    """Return the pairs that a file lists, for `similarity`.

    Args:
        path: A table with two words or synsets in each row.

    Raises:
        InputError: The file cannot be read, or has no pairs.
    """
    return list(read_word_pairs(absolute(path)).values())


def _columns(a: Any, b: Any) -> tuple[list[str], list[str]]:
    """The two sides of a batch. What is not text, such as an empty cell's NaN, is no word."""
    left: Sequence[Any]
    right: Sequence[Any]
    try:
        if b is None:
            pairs = list(a)
            if str in set(map(type, pairs)):
                raise TypeError
            left, right = zip(*pairs, strict=True) if pairs else ((), ())
        else:
            left, right = (side if isinstance(side, str) else list(side) for side in (a, b))
            left = [left] * len(right) if isinstance(left, str) else left
            right = [right] * len(left) if isinstance(right, str) else right
            if len(left) != len(right):
                raise ValueError
    except (TypeError, ValueError):
        raise InputError(
            "Give two words or synsets, one and a list, two equally long lists, or a list of pairs."
        ) from None
    return _texts(left), _texts(right)


def _texts(side: Iterable[Any]) -> list[str]:
    return [text if isinstance(text, str) else "" for text in side]


def _require_senses(session: Session, text: str, pos: str | None) -> None:
    if is_synset(text):
        find_synset(session, text)
    elif not (words := match_words(session, [text], pos)[text]):
        raise NotFound(unknown_word_message(session, text, pos))
    elif not any(map(session.overlay.wordnet_only().senses_of, words)):
        raise NotFound(
            f"WordNet lacks {text!r}, so it has no sense to compare. `kb show {text}` lists its "
            "paraphrases."
        )


def _compare(
    session: Session,
    left: list[str],
    right: list[str],
    measure: str,
    pos: str | None,
    counts: Location | None,
) -> Table[Similarity]:
    if measure not in MEASURES:
        raise InputError(f"There is no measure {measure!r}. Use one of {', '.join(MEASURES)}.")
    snapshot = session.snapshot
    taxonomy = session.store.remembered("taxonomy", snapshot, lambda: Taxonomy(snapshot))
    score: Scorer
    if measure == "sense":
        from kb.api.senses import sense_model  # which the other measures need not import

        score = sense_model(session).space.cosines
    else:
        content = _information_content(taxonomy, counts)
        score = partial(measures.score, measure, taxonomy, content)

    senses, is_word = _senses(session, left + right, pos)
    size = len(left)
    # Across parts of speech the taxonomy has only an invented root, which is no reason to choose.
    any_pos = (measure == "sense") | ~(is_word[:size] | is_word[size:])
    a, b, scores = most_alike(taxonomy, senses[:size], senses[size:], any_pos, score)
    hypernyms = np.where(a == NONE, NONE, taxonomy.common(a, b).deepest(taxonomy.max_depth))
    values = np.where(np.isnan(scores), np.array(None), scores).tolist()
    names = (taxonomy.named(synsets) for synsets in (a, b, hypernyms))
    return Table(map(Similarity, left, right, repeat(measure), values, *names))


def _senses(session: Session, texts: list[str], pos: str | None) -> tuple[csr_array, np.ndarray]:
    """texts × synsets, each row in the order of the senses; and which of the texts are words."""
    snapshot, senses_of = session.snapshot, session.overlay.wordnet_only().senses_of
    own = np.maximum(snapshot.synsets.positions(texts), snapshot.synset_names.positions(texts))
    sizes, is_word = np.ones(len(texts), int), np.zeros(len(texts), bool)
    if rest := np.flatnonzero(own == NONE).tolist():
        others = {texts[at] for at in rest}
        words = {text for text in others if not is_synset(text)}
        named = match_synsets(session, others - words)
        found = {text: [snapshot.synsets.find(id)] for text, id in named.items()}
        for text, ids in match_words(session, words, pos).items():
            found[text] = [sense.synset for id in ids for sense in senses_of(id)]
        if missing := sorted(text for text in others if not found.get(text)):
            log.warning(
                "No score for what WordNet lacks (%d): %s.",
                len(missing),
                ", ".join(map(repr, missing[:10])),
            )
        rows = [[at] for at in own.tolist()]
        for at in rest:
            rows[at] = found.get(texts[at], [])
            sizes[at], is_word[at] = len(rows[at]), texts[at] in words
        own = np.fromiter(chain.from_iterable(rows), int)
    starts = np.concatenate([[0], np.cumsum(sizes)])
    return csr_array((np.ones(len(own)), own, starts), (len(texts), len(snapshot.synsets))), is_word


def _information_content(taxonomy: Taxonomy, file: Location | None) -> Floats:
    """Each synset's information content, from a file of counts or else from WordNet's own."""

    def compute() -> Floats:
        if path is None:
            return measures.information_content(taxonomy, *measures.tagged_counts(taxonomy))
        counts, totals = read_counts(path)
        if sum(id in snapshot.synsets for id in counts) < KNOWN * len(counts):
            raise InputError(
                f"{path} counts the synsets of another WordNet, whose offsets differ. Load that "
                "one, or leave the file out to use this WordNet's own counts."
            )
        column = np.array([counts.get(id, 0) for id in snapshot.synsets], float)
        return measures.information_content(taxonomy, column, totals)

    snapshot, path = taxonomy.snapshot, None if file is None else absolute(file)
    key = snapshot, path and checksum([path])
    return snapshot.store.remembered("information content", key, compute)
