"""The content words of each synset's glosses: the paper's D."""

from functools import cache

import numpy as np
from scipy.sparse import csr_array

from kb_analytics.snapshot import Snapshot
from kb_analytics.snapshot.columns import numbered
from kb_analytics.sparse import Ints, from_edges
from kb_loaders.english.function_words import FUNCTION_WORDS
from kb_loaders.english.ids import pos_of
from kb_loaders.english.tokens import words


def gloss_words(snapshot: Snapshot) -> csr_array:
    """synsets × words, from the definition and any further glosses that were loaded."""

    @cache
    def word(token: str, preferred: str) -> int:
        # Paraphrases share a part of speech, so the synset's own is the one that can match.
        readings = (
            snapshot.words.find(f"{lemma}.{pos}")
            for pos in dict.fromkeys(preferred + "nvar")
            for lemma in snapshot.lemmatiser.guesses(token, pos)
        )
        return next((reading for reading in readings if reading >= 0), -1)

    sentences = snapshot.sentences
    further = np.flatnonzero(sentences.is_gloss[sentences.sentence])
    glosses = [
        *enumerate(snapshot.definitions),
        *(
            (sentences.synset[i], " ".join(sentences.tokens[sentences.sentence[i]]))
            for i in further
        ),
    ]
    parts = list(map(pos_of, snapshot.synsets))
    found = [
        (synset, word(token, parts[synset]))
        for synset, gloss in glosses
        for token in words(gloss.lower())
        if token not in FUNCTION_WORDS
    ]
    synsets, content = np.array(found, np.int32).reshape(-1, 2).T
    shape = len(snapshot.synsets), len(snapshot.words)
    return from_edges(synsets[content >= 0], content[content >= 0], shape)


def stems(snapshot: Snapshot) -> Ints:
    """A number for each word, shared by those that Porter's stemmer makes begin alike."""
    from nltk.stem.porter import PorterStemmer  # slow to import, and the result is stored

    stem = cache(PorterStemmer().stem)
    return numbered([name if " " in name else stem(name)[:7] for name in snapshot.names])
