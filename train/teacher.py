"""Penn tags from a larger tagger, spaCy's, which teach ours. SemCor tags every verb `VB`."""

from collections.abc import Sequence

import spacy
from joblib import Memory
from platformdirs import user_cache_path
from spacy.tokens import Doc

from kb_analytics.snapshot import Snapshot
from kb_loaders.english.function_words import FUNCTION_WORDS
from kb_loaders.english.ids import pos_of
from train.tagged_text import ANY_TAG, TAGS_OF, UNKNOWN, LabelledSentence

MODEL = "en_core_web_md"
# What a tag may be by SemCor's conventions, in which "tired" is an adjective and "Monday" a noun.
ALLOWED = {tag: frozenset([tag]) for tag in ANY_TAG} | {
    "VBP": frozenset(["VB"]),
    "VBN": frozenset(["VBN", "JJ"]),
    "VBG": frozenset(["VBG", "JJ"]),
    "NNPS": frozenset(["NNP"]),
    "RP": frozenset(["RB", "X"]),
    "CD": frozenset(["JJ", "NN", "X"]),
}


@Memory(user_cache_path("kb") / "teacher", verbose=0).cache
def penn_tags(sentences: Sequence[Sequence[str]]) -> list[list[str]]:
    nlp = spacy.load(MODEL, enable=["tok2vec", "tagger"])
    docs = (Doc(nlp.vocab, list(tokens)) for tokens in sentences)
    return [[token.tag_ for token in doc] for doc in nlp.pipe(docs, batch_size=256)]


def teach(sentences: Sequence[LabelledSentence], snapshot: Snapshot) -> None:
    """Narrow each token's tags to the teacher's, unless its labels rule those out."""
    for sentence, tags in zip(sentences, penn_tags([s.tokens for s in sentences]), strict=True):
        allowed = [_allowed(*pair, snapshot) for pair in zip(sentence.tokens, tags, strict=True)]
        if UNKNOWN in sentence.joins:  # a phrase may be meant, and then its tokens share its tag
            inside = set[int]()
            for places, words in snapshot.phrases.unbroken(sentence.tokens):
                inside.update(places[1:])
                for at in (at for at in places if sentence.joins[at] == UNKNOWN):
                    allowed[at] = allowed[at].union(*(TAGS_OF[pos_of(word)] for word in words))
            joins = enumerate(sentence.joins)
            sentence.joins = [join if at in inside else max(join, 0) for at, join in joins]
        pairs = zip(sentence.tags, allowed, strict=True)
        sentence.tags = [own & taught or own for own, taught in pairs]


def _allowed(token: str, tag: str, snapshot: Snapshot) -> frozenset[str]:
    allowed = ALLOWED.get(tag, TAGS_OF["other"])
    if token.lower() in FUNCTION_WORDS:
        return allowed | TAGS_OF["other"]
    if "NNP" in allowed and token.islower():  # its guess at a rare word
        return ANY_TAG - allowed
    word = snapshot.words.find(f"{token.lower()}.n") if "NNP" in allowed else -1
    return allowed | {"NN"} if word >= 0 and snapshot.capitalised[word] else allowed
