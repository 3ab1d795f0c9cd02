"""Looking at words and synsets."""

from collections.abc import Iterable
from itertools import starmap
from typing import Any

from kb.api.matching import find_model, find_synset, find_words
from kb.errors import NotFound
from kb.references import is_synset
from kb.results.looking import (
    Paraphrase,
    Relation,
    Sense,
    Synset,
    WeightedSynset,
    WeightedWord,
    Word,
    WordCluster,
)
from kb.results.table import Table
from kb.session import Session
from kb_cypher import Row
from kb_loaders import entailment
from kb_loaders.english.offence import is_tainted
from kb_loaders.english.spelling import normalise


def show(
    session: Session,
    text: str,
    pos: str | None = None,
    *,
    model: str | None = None,
    junk: bool = False,
) -> Table[Word] | Synset:
    """Return `synset(text)` if the text is written as a synset is, and else `words(text)`.

    Args:
        text: A word or a synset.
        pos: Only this part of speech: n, v, a or r.
        model: The model whose proposals count: `default` if it has any, and else all.
        junk: Keep fragments, foreign words and misprints among the paraphrases.

    Raises:
        NotFound: There is no such word, synset or model.
    """
    if is_synset(text):
        return synset(session, text, model=model)
    return words(session, text, pos, model=model, junk=junk)


def words(
    session: Session,
    text: str,
    pos: str | None = None,
    *,
    model: str | None = None,
    junk: bool = False,
) -> Table[Word]:
    """Return the words that a text names or is a form of.

    Args:
        text: Such as `Bug`, `bug.n`, `teeth` or `ice_cream`.
        pos: Only this part of speech: n, v, a or r.
        model: The model whose proposals count: `default` if it has any, and else all.
        junk: Keep fragments, foreign words and misprints among the paraphrases.

    Raises:
        NotFound: There is no such word or model. The message suggests near words.
    """
    ids = find_words(session, text, pos)
    model = find_model(session, model)
    rows = session.graph.rows("show/words", ids=ids, model=model, junk=junk)
    if not (rows := [row for row in rows if None not in row["word"].values()]):
        raise NotFound(f"Another command has just removed the word {text!r}.")
    synsets = _synset_fields(session, {sense[0] for row in rows for sense in row["senses"]}, model)
    return Table(_word(row, synsets) for row in rows)


def synset(session: Session, text: str, *, model: str | None = None) -> Synset:
    """Return a synset with its members, relations and proposals.

    Args:
        text: Its name (`bug.n.01`), id (`02236355-n`) or a sense key (`bug%1:05:00::`).
        model: The model whose proposals count: `default` if it has any, and else all.

    Raises:
        NotFound: There is no such synset or model.
    """
    id = find_synset(session, text)
    return Synset(**_synset_fields(session, [id], find_model(session, model))[id])


def _synset_fields(
    session: Session, ids: Iterable[str], model: str | None
) -> dict[str, dict[str, Any]]:
    rows = session.graph.rows("show/synsets", ids=list(ids), model=model)
    return {row["synset"]["id"]: _fields(row) for row in rows}


def _fields(row: Row) -> dict[str, Any]:
    synset = row["synset"]
    offensive = [lemma for lemma in synset["lemmas"] if normalise(lemma) in row["offensive"]]
    return {
        **{name: synset[name] for name in ("id", "name", "pos", "lexname", "definition")},
        "examples": synset["examples"] or [],
        "members": synset["lemmas"] + row["accepted"],
        "accepted": row["accepted"],
        "relations": Table(starmap(Relation, row["relations"])),
        "proposals": Table(starmap(WeightedWord, row["proposals"])),
        "offensive": bool(offensive) and offensive == synset["lemmas"],
        "offensive_members": offensive,
    }


def _word(row: Row, synsets: dict[str, dict[str, Any]]) -> Word:
    name = row["word"]["name"]

    def as_sense(synset: dict[str, Any]) -> dict[str, Any]:
        return synset | {"offensive": name in map(normalise, synset["offensive_members"])}

    senses = Table(
        Sense(**as_sense(synsets[id]), rank=rank, key=key, count=count)
        for id, rank, key, count in row["senses"]
    )
    return Word(
        **row["word"],
        senses=senses,
        offensive=all(sense.offensive for sense in senses) if senses else is_tainted(name),
        proposed_for=Table(starmap(WeightedSynset, row["proposed_for"])),
        paraphrases=Table(
            Paraphrase(name, weight, entailment.between(labels))
            for name, weight, labels in row["paraphrases"]
        ),
        clusters=Table(WordCluster(**cluster) for cluster in row["clusters"]),
    )
