"""The walk through the review queue. Each verdict is in the graph before the next is asked for."""

import sys
from collections import Counter
from collections.abc import Sequence

import click

import kb
from kb.cli.output import notice
from kb.cli.page import Page, marked, phrase, series
from kb.cli.predict import explanation_page
from kb.results.reviewing import PendingProposal, Queue
from kb_loaders.english.ids import word_name
from kb_loaders.english.spelling import normalise

VERDICT_KEYS = {"a": "accept", "r": "reject", "l": "related"}
COLOURS = {"accept": "green", "reject": "red", "related": "yellow"}
KEYS = {
    "a": "accept",
    "r": "reject",
    "l": "related",
    "s": "skip",
    "k": "skip synset",
    "e": "explain",
    "n": "note",
    "u": "undo",
    "q": "quit",
}


class ReviewSession:
    def __init__(self, db: kb.KnowledgeBase, queue: Queue, by: str | None) -> None:
        self.db = db
        self.queue = queue
        self.by = by
        self.at = 0
        self.steps: list[tuple[int, str | None]] = []  # where each key was pressed, and its verdict
        self.note: str | None = None
        self.shown: str | None = None  # the synset on the screen

    def run(self) -> None:
        while self._step():
            pass
        counts = Counter(verdict for _, verdict in self.steps if verdict)
        summary = ", ".join(f"{verdict} {counts[verdict]}" for verdict in COLOURS)
        notice(f"\nSaved: {summary}. Undecided: {self.queue.total - counts.total():,}.")

    def _step(self) -> bool:
        """Ask for one key and act on it. The end waits too, so the last verdict can be undone."""
        if self.at < len(self.queue):
            self._show(self.queue[self.at])
            key = _ask(list(KEYS))
        else:
            click.echo("\nThat was the last one.")
            key = _ask(["u", "q"])
        while key in "en":
            if key == "e":
                self._explain(self.queue[self.at])
            else:
                self.note = click.prompt("     note", default="", show_default=False)
            key = _ask(list(KEYS))

        if key == "u":
            self._undo()
        elif key != "q":
            self._advance(key)
        self.note = None
        return key != "q"

    def _advance(self, key: str) -> None:
        proposal, verdict = self.queue[self.at], VERDICT_KEYS.get(key)
        if verdict:
            self.db.review(proposal.word, proposal.synset, verdict, by=self.by, note=self.note)
        click.secho(f"     → {KEYS[key]}", fg=COLOURS.get(KEYS[key]), bold=bool(verdict))
        self.steps.append((self.at, verdict))
        self.at += 1
        if key == "k":
            while self.at < len(self.queue) and self.queue[self.at].synset == proposal.synset:
                self.at += 1

    def _undo(self) -> None:
        if not self.steps:
            click.echo("     Nothing to undo.")
            return
        self.at, verdict = self.steps.pop()
        proposal = self.queue[self.at]
        if verdict:
            self.db.undo_review(proposal.word, proposal.synset, by=self.by)
        click.echo(f"     ← undo: {verdict or 'skip'} {proposal.word}")

    def _explain(self, proposal: PendingProposal) -> None:
        try:
            found = self.db.explain(
                proposal.word, proposal.synset, model=proposal.model, train=False
            )
        except kb.Error as error:  # which must not end the walk
            notice(str(error))
        else:
            notice("")
            click.echo(explanation_page(found))

    def _show(self, proposal: PendingProposal) -> None:
        def member(word: str) -> str:
            return marked(word, normalise(word) in map(normalise, proposal.offensive_members))

        page = Page()
        if proposal.synset != self.shown:
            self.shown = proposal.synset
            page.heading(proposal.name, [proposal.synset])
            page.text(series([phrase(member(word), bold=True) for word in proposal.members]))
            page.text(phrase(proposal.definition))
            for example in proposal.examples[:2]:
                page.text(phrase(f"“{example}”", italic=True, dim=True))
            page.gap()
        remarks = f"{proposal.weight:.2f} · {self.at + 1:,} of {len(self.queue):,}"
        asked = phrase(marked(proposal.word, proposal.offensive), bold=True, fg="yellow")
        page.text(asked + phrase(remarks, dim=True), "?")
        via = [phrase(member(word_name(id))) for id in proposal.via]
        page.field("paraphrase of", series(via, 8), 15)
        page.field("already in", series([phrase(n, fg="red") for n in proposal.neighbours], 3), 15)
        if not proposal.in_wordnet:
            page.field("new", phrase("WordNet lacks this word"), 15)
        elif proposal.adds == "twin":
            page.field("twin", phrase("the word has a sense very near this one"), 15)
        click.echo(f"\n{page}")


def _ask(keys: Sequence[str]) -> str:
    """One of these keys. From a pipe it is the next such character, and the pipe's end quits."""
    if not sys.stdin.isatty():
        return next((key for key in iter(lambda: sys.stdin.read(1), "") if key in keys), "q")
    legend = " ".join(f"{click.style(key, reverse=True)} {KEYS[key]}" for key in keys)
    click.echo(legend, nl=False)
    try:
        return next(key.lower() for key in iter(click.getchar, "") if key.lower() in keys)
    except (KeyboardInterrupt, EOFError, StopIteration):
        return "q"
    finally:
        click.echo("\r\x1b[K", nl=False)
