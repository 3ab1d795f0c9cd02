"""Which sense each word of a text has."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, overload

from kb.api.requests import answered_lines, checked, in_batches, is_single
from kb.defaults import SENSE_MODELS
from kb.errors import InputError, StateError
from kb.results.senses import Disambiguation, TaggedWord
from kb.results.table import Table
from kb.session import BUNDLED, Session
from kb.settings import Location
from kb_analytics.doc import Doc, Span, Token
from kb_analytics.senses.model import SenseModel
from kb_analytics.senses.reader import Reader
from kb_analytics.snapshot import Overlay
from kb_analytics.snapshot.new_senses import MODERN
from kb_loaders.sentences import MarkedSentence, passage


@overload
def disambiguate(  # type: ignore[overload-overlap]  # a str is also an iterable of str
    session: Session, text: str | Mapping[str, Any], *offsets: int | None, **options: Any
) -> Disambiguation: ...


@overload
def disambiguate(
    session: Session, text: Iterable[str | Mapping[str, Any]], **options: Any
) -> Table[Disambiguation]: ...


def disambiguate(  # type: ignore[misc]
    session: Session,
    text: Any,
    start: int | None = None,
    end: int | None = None,
    *,
    pos: str | None = None,
    asterisks: bool = True,
    sense_model: str = "default",
    wordnet_only: bool = False,
) -> Disambiguation | Table[Disambiguation]:
    """Return the sense of every content word and phrase of a text, or of the marked one.

    Args:
        text: Raw text, or a dictionary of `text`, `start`, `end` and `pos`. Many of either
            give a list.
        start: Where the one word to tag begins, in characters from 0.
        end: Where it ends.
        pos: Its part of speech, if that is known.
        asterisks: Whether asterisks around a word mark it, as `start` and `end` would.
        sense_model: `default`, or `large`, which needs the `encoder` extra.
        wordnet_only: Leave out the new senses of glossaries.

    Raises:
        InputError: The text is too long, several words are marked, or an offset lies outside
            the text or inside a word.
        StateError: The encoder is not loaded.
    """
    requests = checked(text, partial(passage, asterisks=asterisks), start=start, end=end, pos=pos)
    answer = partial(answers, session.keeping_to_wordnet(wordnet_only), sense_model)
    if is_single(text):
        return next(answer(requests))
    return Table(in_batches(answer, requests, "Disambiguating", session.progress))


def disambiguate_file(
    session: Session,
    path: Location,
    *,
    asterisks: bool = True,
    sense_model: str = "default",
    wordnet_only: bool = False,
) -> Iterator[Disambiguation]:
    """Yield what `disambiguate` gives for every line of a file, in order.

    Args:
        path: A file, or `-` for standard input, with plain text or a JSON object on each line.
            A bad line gets a result with only an `error`.
        asterisks: Whether asterisks around a word mark it.
        sense_model: `default`, or `large`, which needs the `encoder` extra.
        wordnet_only: Leave out the new senses of glossaries.

    Raises:
        InputError: The file cannot be read.
    """
    answer = partial(answers, session.keeping_to_wordnet(wordnet_only), sense_model)
    check = partial(passage, asterisks=asterisks)
    yield from answered_lines(session, path, check, answer, Disambiguation)


def sense_model(session: Session, name: str = "default") -> SenseModel:
    if name not in SENSE_MODELS:
        raise InputError(f"There is no sense model {name!r}. Use {' or '.join(SENSE_MODELS)}.")
    snapshot, folder, is_large = session.snapshot, session.settings.encoder, name == "large"
    if session.bundle and is_large:
        raise StateError(BUNDLED % session.bundle.folder)
    if not (session.bundle or (folder / "model.onnx").exists()):
        raise StateError(
            "This needs the sentence encoder, which is missing. Run `kb load encoder`, or with no "
            "network `kb load encoder FOLDER`."
        )
    return session.store.remembered(
        f"sense model {name}",
        snapshot,
        lambda: SenseModel.shipped(snapshot, folder, large=is_large),
    )


def reader(session: Session, name: str = "default") -> Reader:
    parts = sense_model(session, name), session.overlay
    return session.store.remembered(f"reader {name}", parts, lambda: Reader(*parts))


def answers(
    session: Session, name: str, requests: Sequence[MarkedSentence | str]
) -> Iterator[Disambiguation]:
    asked = [r if isinstance(r, str) else Span(r.text, r.start, r.end, r.pos) for r in requests]
    found = reader(session, name)
    return map(partial(_disambiguation, found.overlay), found.read(asked), asked)


def _disambiguation(overlay: Overlay, doc: Doc, asked: str | Span) -> Disambiguation:
    marked = None if isinstance(asked, str) else (asked.start, asked.end)
    return Disambiguation(
        doc.text, Table(_word(overlay, token, marked) for token in doc.tokens if token.sense)
    )


def _word(overlay: Overlay, token: Token, marked: tuple[int, int] | None) -> TaggedWord:
    assert token.sense
    snapshot, synset, spans = token.snapshot, token.sense.synset, token.spans
    start, end = marked or (token.start, spans[-1][1])
    word = TaggedWord(
        start=start,
        end=end,
        lemma=token.lemma,
        pos=token.pos,
        synset=snapshot.synsets[synset],
        name=snapshot.synset_names[synset],
        key=token.sense.key,
        definition=snapshot.definitions[synset],
        probability=round(token.probability, 3),
        spans=spans,
        missing=round(token.missing, 3),
        in_wordnet=token.sense in snapshot.senses_of(token.sense.word),
    )
    if token.sense.new < 0:
        return word
    new = overlay.new_senses[token.sense.new]
    return replace(
        word,
        synset=new.id,
        name=new.id,
        definition=new.definition,
        source=new.source,
        model_written=new.source == MODERN,
        hypernym=word.synset,
        hypernym_name=word.name,
    )
