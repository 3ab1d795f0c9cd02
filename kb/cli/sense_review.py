"""A new sense in the walk through the queue: what is shown, and the keys that change it."""

from dataclasses import replace

import click

import kb
from kb.api.sense_reviews import NEW_SYNSET
from kb.cli.entries import PLACES
from kb.cli.page import Page, phrase, series
from kb.references import POS_NAMES
from kb_analytics.snapshot.new_senses import credit
from kb_loaders.english.ids import pos_of

SHOWN = 5  # places, each with its number as a key
KEYS = {"p": "place", "d": "definition"}


def place_keys(proposal: kb.PendingProposal) -> list[str]:
    return [str(number) for number, _ in enumerate(proposal.places[:SHOWN], 1)]


def sense_page(proposal: kb.PendingProposal, sense: kb.SenseEntry, word: str, count: str) -> Page:
    page, pos = Page(), POS_NAMES[pos_of(proposal.synset)]
    page.heading(word, [f"new {proposal.adds}", pos, credit(sense.source), count])
    page.text(phrase(sense.definition))
    for example in sense.examples:
        page.text(phrase(f"“{example}”", italic=True, dim=True))
    page.field("synonyms", series([phrase(synonym) for synonym in sense.synonyms]))
    page.gap()
    for key, place in zip(place_keys(proposal), proposal.places, strict=False):
        name = phrase(place.name, fg="cyan") + phrase(f"{place.weight:.2f}", dim=True)
        page.text(phrase(PLACES[place.relation]) + name + phrase(place.definition), key)
    page.gap()
    page.text(phrase(question(proposal), bold=True, fg="yellow"), "?")
    return page


def question(proposal: kb.PendingProposal) -> str:
    return f"{proposal.word} as {PLACES[proposal.relation]} {proposal.name}"


def changed(db: kb.KnowledgeBase, proposal: kb.PendingProposal, key: str) -> kb.PendingProposal:
    """The proposal with the place or definition that a key asks for. Nothing is recorded yet."""
    if key == "d" and proposal.sense:
        text = click.prompt("     definition", proposal.sense.definition, show_default=False)
        return replace(proposal, sense=replace(proposal.sense, definition=text))
    if key != "p":
        place = proposal.places[int(key) - 1]
        return replace(proposal, synset=place.synset, name=place.name, relation=place.relation)

    found, pos = db.synset(click.prompt("     synset", proposal.name)), pos_of(proposal.synset)
    if found.pos != pos:
        raise kb.InputError(f"{found.name} is no {POS_NAMES[pos]}. Give a synset that is.")
    click.echo(f"     {found.definition}")
    relations = click.Choice([NEW_SYNSET[pos], "synonym"], case_sensitive=False)
    relation = click.prompt("     relation", NEW_SYNSET[pos], type=relations)
    return replace(proposal, synset=found.id, name=found.name, relation=relation)
