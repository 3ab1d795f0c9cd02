"""kb show"""

from collections.abc import Iterator
from typing import Any

import click

import kb
from kb.cli.entries import synset_entry, word_entry
from kb.cli.output import (
    emit,
    emit_json,
    format_option,
    junk_option,
    model_option,
    pass_db,
    wordnet_only_option,
)
from kb.cli.page import Page
from kb.results.looking import Synset, Word
from kb_analytics.snapshot.new_senses import credit

Fact = tuple[Any, ...]
FACT_COLUMNS = ("word", "synset", "kind", "value", "weight")


@click.command()
@click.argument("text", metavar="WORD|SYNSET", nargs=-1, required=True)
@click.option("--pos", metavar="n|v|a|r", help="Show this part of speech only.")
@click.option("--all", "complete", is_flag=True, help="Cut no list short.")
@junk_option
@model_option
@wordnet_only_option
@format_option
@pass_db
def show(
    db: kb.KnowledgeBase, text: tuple[str, ...], complete: bool, format: str, **options: Any
) -> None:
    """Show a word or a synset, with all that is known of it.

    \b
    A word:    bug, bug.v, teeth, ice cream
    A synset:  bug.n.01, 02236355-n, i46360, bug%1:05:02::
    """
    found = db.show(" ".join(text), **options)
    if format == "json":
        emit_json(found)
    elif format == "tsv":
        facts = _synset_facts(found) if isinstance(found, Synset) else _word_facts(found)
        emit([dict(zip(FACT_COLUMNS, fact, strict=True)) for fact in facts], format, FACT_COLUMNS)
    else:
        page = Page()
        if isinstance(found, Synset):
            synset_entry(page, found, complete)
        else:
            for word in found:
                word_entry(page, word, complete)
        click.echo(str(page).rstrip())


def _synset_facts(synset: Synset, word: str | None = None) -> Iterator[Fact]:
    about = (word, synset.name)
    yield *about, "definition", synset.definition, None
    if place := synset.place:
        yield *about, "source", credit(place.source), None
    for example in synset.examples:
        yield *about, "example", example, None
    for member in synset.members:
        yield *about, "accepted" if member in synset.accepted else "member", member, None
    for relation in synset.relations:
        yield *about, relation.type, relation.name, place and place.weight
    for new in synset.new_senses:
        yield *about, f"new_{new.relation}:{credit(new.source)}", new.word, new.weight
    for proposal in synset.proposals:
        yield *about, "proposal", proposal.word, proposal.weight
    for rejection in synset.rejected:
        yield *about, rejection.verdict, rejection.word, None
    for rude in (*synset.offensive_members, *(p.word for p in synset.proposals if p.offensive)):
        yield *about, "offensive", rude, None


def _word_facts(words: list[Word]) -> Iterator[Fact]:
    for word in words:
        for sense in word.senses:
            yield from _synset_facts(sense, word.id)
        for synset in word.proposed_for:
            yield word.id, synset.name, "proposed_for", synset.definition, synset.weight
        for paraphrase in word.paraphrases:
            yield word.id, None, "paraphrase", paraphrase.word, paraphrase.weight
            if paraphrase.offensive:
                yield word.id, None, "offensive", paraphrase.word, None
            if paraphrase.entailment:
                yield word.id, None, f"entailment:{paraphrase.entailment}", paraphrase.word, None
        for cluster in word.clusters:
            yield word.id, cluster.synsets[:1], f"cluster:{cluster.inventory}", cluster.words, None
