"""The walk through the review queue. Each verdict is in the graph before the next is asked for."""

import sys
from collections import Counter
from collections.abc import Sequence

import click

import kb
from kb.cli import sense_review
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
            self._show(proposal := self.queue[self.at])
            keys = [*KEYS, *sense_review.KEYS] if proposal.sense else list(KEYS)
            keys += sense_review.place_keys(proposal)
        else:
            click.echo("\nThat was the last one.")
            keys = ["u", "q"]
        while (key := _ask(keys)) != "q":
            try:
                if self._act(key):
                    break
            except kb.InputError as error:  # which must not end the walk
                notice(str(error))
        self.note = None
        return key != "q"

    def _act(self, key: str) -> bool:
        """Do what a key says, and tell whether that leaves the proposal."""
        if key == "u":
            self._undo()
        elif key in "arlsk":
            self._advance(key)
        elif key == "e":
            self._explain(self.queue[self.at])
        elif key == "n":
            self.note = click.prompt("     note", default="", show_default=False)
        else:
            self.queue[self.at] = sense_review.changed(self.db, self.queue[self.at], key)
            click.secho(f"  ?  {sense_review.question(self.queue[self.at])}", bold=True)
        return key in "arlsku"

    def _advance(self, key: str) -> None:
        proposal, verdict = self.queue[self.at], VERDICT_KEYS.get(key)
        if verdict:
            self.db.review(
                proposal.word,
                proposal.synset,
                verdict,
                by=self.by,
                note=self.note,
                relation=proposal.relation,
                sense=proposal.sense.id if proposal.sense else None,
                definition=proposal.sense.definition if proposal.sense else None,
            )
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
            sense = proposal.sense.id if proposal.sense else None
            self.db.undo_review(proposal.word, proposal.synset, by=self.by, sense=sense)
        click.echo(f"     ← undo: {verdict or 'skip'} {proposal.word}")

    def _explain(self, proposal: PendingProposal) -> None:
        try:
            word = proposal.sense.id if proposal.sense else proposal.word
            found = self.db.explain(word, proposal.synset, model=proposal.model, train=False)
        except kb.Error as error:  # which must not end the walk
            notice(str(error))
        else:
            notice("")
            click.echo(explanation_page(found))

    def _show(self, proposal: PendingProposal) -> None:
        def member(word: str) -> str:
            return marked(word, normalise(word) in map(normalise, proposal.offensive_members))

        count = f"{self.at + 1:,} of {len(self.queue):,}"
        if proposal.sense:
            word, self.shown = marked(proposal.word, proposal.offensive), None
            click.echo(f"\n{sense_review.sense_page(proposal, proposal.sense, word, count)}")
            return
        page = Page()
        if proposal.synset != self.shown:
            self.shown = proposal.synset
            page.heading(proposal.name, [proposal.synset])
            page.text(series([phrase(member(word), bold=True) for word in proposal.members]))
            page.text(phrase(proposal.definition))
            for example in proposal.examples[:2]:
                page.text(phrase(f"“{example}”", italic=True, dim=True))
            page.gap()
        remarks = f"{proposal.weight:.2f} · {count}"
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
    labels = KEYS | sense_review.KEYS
    if "d" in keys:  # the legend must fit one line, which is then erased
        labels = {key: labels[key] for key in "arpdsnuq"}
    shown = (key for key in keys if key in labels)
    legend = " ".join(f"{click.style(key, reverse=True)} {labels[key]}" for key in shown)
    click.echo(legend, nl=False)
    try:
        return next(key.lower() for key in iter(click.getchar, "") if key.lower() in keys)
    except (KeyboardInterrupt, EOFError, StopIteration):
        return "q"
    finally:
        click.echo("\r\x1b[K", nl=False)
