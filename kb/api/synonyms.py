"""Synonyms, for one word or for thousands at once."""

from collections.abc import Iterable
from typing import overload

from kb import api
from kb.api.matching import find_model, find_synset, match_words
from kb.api.requests import checked
from kb.errors import InputError
from kb.session import Session
from kb_loaders.english.ids import word_name
from kb_loaders.english.spelling import normalise
from kb_loaders.sentences import passage, sentence

BATCH = 20_000


@overload
def synonyms(  # type: ignore[overload-overlap]  # a str is also an iterable of str
    session: Session,
    word: str,
    pos: str | None = None,
    sense: int | str | None = None,
    *,
    min_weight: float | None = None,
    context: str | None = None,
) -> list[str]: ...


@overload
def synonyms(
    session: Session,
    word: Iterable[str],
    pos: str | None = None,
    sense: int | str | None = None,
    *,
    min_weight: float | None = None,
    context: str | None = None,
) -> list[list[str]]: ...


def synonyms(
    session: Session,
    word: str | Iterable[str],
    pos: str | None = None,
    sense: int | str | None = None,
    *,
    min_weight: float | None = None,
    context: str | None = None,
) -> list[str] | list[list[str]]:
    """Return the other members of a word's synsets, commonest sense first.

    Accepted words count as members. An unknown word has no synonyms, and nor has what is not
    text, such as the NaN of an empty cell.

    Args:
        word: One word, or many, for a list of lists.
        pos: Only this part of speech: n, v, a or r.
        sense: Only this sense: its number, from 1, or its synset.
        min_weight: Count the undecided proposals of this weight or more too.
        context: A sentence that holds the word, marked with asterisks. Only its sense there
            counts.

    Raises:
        NotFound: There is no such synset.
        InputError: The context marks no form of the word, or comes with a `sense`.
    """
    single = isinstance(word, str) or not isinstance(word, Iterable)
    session.require_wordnet()
    if context is not None:
        if not isinstance(word, str) or sense is not None:
            raise InputError("A context chooses the sense of one word. Give one, and no sense.")
        return _in_context(session, word, pos, min_weight, context)
    if isinstance(sense, str):
        sense = find_synset(session, sense)
    elif sense is not None and sense < 1:
        raise InputError(f"There is no sense {sense}: senses are numbered from 1.")

    texts = [text if isinstance(text, str) else "" for text in ([word] if single else word)]
    distinct = list(dict.fromkeys(texts))
    found: dict[str, list[str]] = {}
    for start in range(0, len(distinct), BATCH):
        found |= _synonyms(session, distinct[start : start + BATCH], pos, sense, min_weight)
    return found[texts[0]] if single else [list(found[text]) for text in texts]


def _in_context(
    session: Session, word: str, pos: str | None, min_weight: float | None, context: str
) -> list[str]:
    marked = sentence({"text": context})
    (found,) = api.senses.answers(session, "default", checked(context, passage, pos=pos))
    form, meant = marked.text[marked.start : marked.end], [w.lemma for w in found.words]
    asked, shown = match_words(session, [word])[word], match_words(session, [form])[form]
    if normalise(word) not in (normalise(form), *meant) and not set(asked) & set(shown):
        raise InputError(
            f"The context marks {form!r}. Put the asterisks around a form of {word!r}."
        )
    for tagged in found.words:  # as a phrase, if it is part of one
        id = f"{tagged.lemma}.{tagged.pos}"
        return _synonyms(session, [id], None, tagged.synset, min_weight)[id]
    return []


def _synonyms(
    session: Session,
    texts: list[str],
    pos: str | None,
    sense: int | str | None,
    min_weight: float | None,
) -> dict[str, list[str]]:
    words = match_words(session, texts, pos)
    ids = list({id for lemmas in words.values() for id in lemmas})
    model = None if min_weight is None else find_model(session, None)
    found = session.graph.one("show/synonyms", ids=ids, min_weight=min_weight, model=model)
    senses = dict(found["words"])

    def synonyms(text: str) -> list[str]:
        own = {normalise(text), *map(word_name, words[text])}
        members = dict.fromkeys(
            member
            for id in words[text]
            for rank, synset, members in senses.get(id, ())  # another command may have removed it
            if sense is None or sense in (rank, synset)
            for member in members
        )
        return [member for member in members if member.lower() not in own]

    return {text: synonyms(text) for text in texts}
