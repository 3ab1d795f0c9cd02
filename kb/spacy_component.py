"""The sense model in a spaCy pipeline: `nlp.add_pipe("kb_senses")`.

spaCy finds it by its entry point. `doc._.senses` are a text's words as `disambiguate` gives them,
and `token._.sense` is the one that a token is part of, or None.
"""

import warnings
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Token

import kb

KEY = "kb_senses"  # in `user_data`, as plain values, so that a Doc can be stored and sent


class SenseTagger:
    def __init__(self, db: kb.KnowledgeBase, sense_model: str, wordnet_only: bool) -> None:
        self._db = db
        self._options = {"sense_model": sense_model, "wordnet_only": wordnet_only}

    def __call__(self, doc: Doc) -> Doc:
        found = self._db.disambiguate(doc.text, asterisks=False, **self._options)
        doc.user_data[KEY] = found.words.to_dicts()
        return doc


@Language.factory(
    "kb_senses",
    default_config={"home": None, "bundle": None, "sense_model": "default", "wordnet_only": False},
    assigns=["doc._.senses", "token._.sense"],
)
def make_sense_tagger(
    nlp: Language,
    name: str,
    home: str | None,
    bundle: str | None,
    sense_model: str,
    wordnet_only: bool,
) -> SenseTagger:
    # Not on import: spaCy imports every entry point to make any pipeline.
    _register(Doc, "senses", _senses)
    _register(Token, "sense", _sense)
    return SenseTagger(kb.open(home, bundle=bundle), sense_model, wordnet_only)


def _register(kind: type[Doc] | type[Token], name: str, getter: Callable[[Any], Any]) -> None:
    if not kind.has_extension(name):
        kind.set_extension(name, getter=getter)
    elif not any(part is getter for part in kind.get_extension(name)):
        warnings.warn(
            f"{kind.__name__}._.{name} is already registered, and is left as it is. The senses "
            f"of kb are in doc.user_data[{KEY!r}].",
            stacklevel=2,
        )


def _word(fields: dict[str, Any]) -> kb.TaggedWord:
    word = kb.TaggedWord(**fields)
    return replace(word, spans=[(start, end) for start, end in word.spans])


def _senses(doc: Doc) -> list[kb.TaggedWord]:
    return list(map(_word, doc.user_data.get(KEY, ())))


def _sense(token: Token) -> kb.TaggedWord | None:
    for word in token.doc.user_data.get(KEY, ()):
        if any(start < token.idx + len(token) and token.idx < end for start, end in word["spans"]):
            return _word(word)
    return None
