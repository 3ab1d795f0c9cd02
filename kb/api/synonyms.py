"""Synonyms, for one word or for thousands at once."""

from collections.abc import Iterable
from functools import cache
from numbers import Integral
from typing import Any, overload

from kb import api
from kb.api.lookup import accepted_forms, undecided_words
from kb.api.matching import find_model, find_new_sense, find_synset, match_words
from kb.api.requests import checked
from kb.errors import InputError
from kb.references import is_new_sense
from kb.session import Session
from kb_analytics.offensive import is_misplaced_slur
from kb_analytics.snapshot import Sense
from kb_loaders.english.ids import word_name
from kb_loaders.english.spelling import normalise
from kb_loaders.sentences import passage, sentence


@overload
def synonyms(  # type: ignore[overload-overlap]  # a str is also an iterable of str
    session: Session, word: str, *narrowing: Any, **options: Any
) -> list[str]: ...


@overload
def synonyms(
    session: Session, word: Iterable[str], *narrowing: Any, **options: Any
) -> list[list[str]]: ...


def synonyms(  # type: ignore[misc]
    session: Session,
    word: str | Iterable[str],
    pos: str | None = None,
    sense: int | str | None = None,
    *,
    min_weight: float | None = None,
    context: str | None = None,
    wordnet_only: bool = False,
) -> list[str] | list[list[str]]:
    """Return the other members of a word's synsets, commonest sense first.

    Accepted words count as members, and blocked ones do not. An unknown word has no synonyms, and
    nor has what is not text, such as the NaN of an empty cell.

    A new sense has its glossary's synonyms, and the members of a synset that it likely belongs in.

    Args:
        word: One word, or many, for a list of lists.
        pos: Only this part of speech: n, v, a or r.
        sense: Only this sense: its number, from 1, its synset, or a new sense's id.
        min_weight: Count the undecided proposals of this weight or more too.
        context: A sentence that holds the word, marked with asterisks. Only its sense there
            counts.
        wordnet_only: Leave out the new senses of glossaries.

    Raises:
        NotFound: There is no such synset.
        InputError: The context marks no form of the word, or comes with a `sense`.
    """
    single = isinstance(word, str) or not isinstance(word, Iterable)
    session = session.keeping_to_wordnet(wordnet_only)
    session.require_wordnet()
    if context is not None:
        if not isinstance(word, str) or sense is not None:
            raise InputError("A context chooses the sense of one word. Give one, and no sense.")
        return _in_context(session, word, pos, min_weight, context)
    if isinstance(sense, str):
        sense = (
            find_new_sense(session, sense).id
            if is_new_sense(sense)
            else find_synset(session, sense)
        )
    elif sense is not None and sense < 1:
        raise InputError(f"There is no sense {sense}: senses are numbered from 1.")

    texts = [text if isinstance(text, str) else "" for text in ([word] if single else word)]
    found = _synonyms(session, set(texts), pos, sense, min_weight)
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
    texts: Iterable[str],
    pos: str | None,
    sense: int | str | None,
    min_weight: float | None,
) -> dict[str, list[str]]:
    words = match_words(session, texts, pos)
    overlay, snapshot = session.overlay, session.snapshot
    model = None if min_weight is None else find_model(session, None)

    @cache
    def members(synset: int) -> list[str]:
        found = snapshot.lemmas[synset] + accepted_forms(overlay, synset)
        if min_weight is None:
            return found
        likely = (w for w, p in undecided_words(overlay, synset, model).items() if p >= min_weight)
        return found + [word_name(w) for w in likely if not is_misplaced_slur(snapshot, w, synset)]

    def senses(word: str) -> list[Sense]:
        if isinstance(sense, Integral):
            return [one for one in snapshot.senses_of(word) if one.rank == sense]
        return [one for one in overlay.senses_of(word) if sense is None or id_of(one) == sense]

    def id_of(one: Sense) -> str:
        return snapshot.synsets[one.synset] if one.new < 0 else overlay.new_senses[one.new].id

    def of_sense(one: Sense) -> list[str]:
        if one.new < 0:
            return members(one.synset)
        new = overlay.new_senses[one.new]
        return new.synonyms + (members(new.synset) if new.is_likely_member else [])

    def synonyms(text: str) -> list[str]:
        own = {normalise(text), *map(word_name, words[text])}
        found = (member for id in words[text] for one in senses(id) for member in of_sense(one))
        others = (member for member in dict.fromkeys(found) if member.lower() not in own)
        return [other for other in others if not any(overlay.blocks.bars(w, other) for w in own)]

    return {text: synonyms(text) for text in words}
