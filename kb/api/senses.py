"""Which sense each word of a text has."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, overload

from kb.api.requests import answered_lines, checked, in_batches, is_single
from kb.defaults import SENSE_MODELS
from kb.errors import InputError, StateError
from kb.results.senses import Disambiguation, TaggedWord
from kb.results.table import Table
from kb.session import Session
from kb.settings import Location
from kb_analytics.clusters.word_senses import WordSenses
from kb_analytics.wsd.assembly import build_disambiguator
from kb_analytics.wsd.disambiguator import Disambiguator, SenseChoice
from kb_analytics.wsd.model import EncoderSenseModel
from kb_analytics.wsd.spans import Mark
from kb_loaders.english.ids import pos_of, word_name
from kb_loaders.sentences import MarkedSentence, passage

NO_ENCODER = (
    "The sentence encoder is missing, so senses go by their frequency, and proposals and clusters "
    "do without them. `kb load encoder` fetches it, or takes a folder that holds it."
)


@overload
def disambiguate(  # type: ignore[overload-overlap]  # a str is also an iterable of str
    session: Session,
    text: str | Mapping[str, Any],
    start: int | None = None,
    end: int | None = None,
    *,
    pos: str | None = None,
    asterisks: bool = True,
    sense_model: str = "default",
) -> Disambiguation: ...


@overload
def disambiguate(
    session: Session,
    text: Iterable[str | Mapping[str, Any]],
    *,
    pos: str | None = None,
    asterisks: bool = True,
    sense_model: str = "default",
) -> Table[Disambiguation]: ...


def disambiguate(
    session: Session,
    text: Any,
    start: int | None = None,
    end: int | None = None,
    *,
    pos: str | None = None,
    asterisks: bool = True,
    sense_model: str = "default",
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

    Raises:
        InputError: The text is too long, several words are marked, or an offset lies outside
            the text or inside a word.
    """
    requests = checked(text, partial(passage, asterisks=asterisks), start=start, end=end, pos=pos)
    answer = partial(answers, session, sense_model)
    if is_single(text):
        return next(answer(requests))
    return Table(in_batches(answer, requests, "Disambiguating", session.progress))


def disambiguate_file(
    session: Session, path: Location, *, asterisks: bool = True, sense_model: str = "default"
) -> Iterator[Disambiguation]:
    """Yield what `disambiguate` gives for every line of a file, in order.

    Args:
        path: A file, or `-` for standard input, with plain text or a JSON object on each line.
            A bad line gets a result with only an `error`.
        asterisks: Whether asterisks around a word mark it.
        sense_model: `default`, or `large`, which needs the `encoder` extra.

    Raises:
        InputError: The file cannot be read.
    """
    answer = partial(answers, session, sense_model)
    check = partial(passage, asterisks=asterisks)
    yield from answered_lines(path, check, answer, Disambiguation)


def disambiguator(session: Session, sense_model: str = "default") -> Disambiguator:
    if sense_model not in SENSE_MODELS:
        raise InputError(
            f"There is no sense model {sense_model!r}. Use {' or '.join(SENSE_MODELS)}."
        )
    resources, encoder = session.resources(), session.settings.encoder
    if (encoder / "model.onnx").exists():
        return build_disambiguator(resources, encoder, large=sense_model == "large")
    if sense_model == "large":
        raise StateError("The large model builds on the sentence encoder. Run `kb load encoder`.")
    session.warn_once(NO_ENCODER)
    return build_disambiguator(resources, None)


def encoder_model(session: Session) -> EncoderSenseModel | None:
    """The default sense model, or with a warning None if the encoder is missing."""
    model = disambiguator(session).model
    return model if isinstance(model, EncoderSenseModel) else None


def word_senses(session: Session, words: Iterable[str]) -> WordSenses | None:
    """These word ids as the sense model reads them, if there is one."""
    model = encoder_model(session)
    return WordSenses.of(session.resources(), model, words) if model else None


def paraphrase_senses(
    session: Session, targets: Sequence[str] | None, *, junk: bool = False
) -> WordSenses | None:
    """The same for some targets and their paraphrases, or for all."""
    return word_senses(
        session, session.graph.one("clusters/words", targets=targets, junk=junk)["ids"]
    )


def answers(
    session: Session, sense_model: str, requests: Sequence[MarkedSentence | str]
) -> Iterator[Disambiguation]:
    marks = [r if isinstance(r, str) else Mark(r.text, r.start, r.end, r.pos) for r in requests]
    for mark, choices in zip(
        marks, disambiguator(session, sense_model).tag(marks, session.progress), strict=True
    ):
        if isinstance(mark, str):
            yield Disambiguation(
                mark, Table(_word(c, c.spans[0][0], c.spans[-1][1]) for c in choices)
            )
        else:
            yield Disambiguation(mark.text, Table(_word(c, mark.start, mark.end) for c in choices))


def _word(choice: SenseChoice, start: int, end: int) -> TaggedWord:
    spans, sense, synset, probability, _ = choice
    return TaggedWord(
        start=start,
        end=end,
        lemma=word_name(sense.word),
        pos=pos_of(sense.word),
        synset=synset.id,
        name=synset.name,
        key=sense.key,
        definition=synset.definition,
        probability=round(probability, 3),
        spans=spans,
    )
