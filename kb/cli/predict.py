"""kb predict, kb explain and kb evaluate attachments"""

from typing import Any

import click

from kb import KnowledgeBase
from kb.cli.output import (
    emit,
    emit_json,
    file_option,
    format_option,
    notice,
    pass_db,
    scheduler_option,
    targets_argument,
    vectors_option,
    workers_option,
)
from kb.cli.page import Page, Phrase, marked, phrase, series
from kb.cli.place import definition_option, example_option
from kb.results.attachments import AttachmentEvaluation, Explanation, Learned
from kb_analytics.attachments.config import CLASSIFIERS

FACTORS = 5

model_option = click.option(
    "--model", default="default", metavar="NAME", help="The name that the proposals are kept under."
)
synset_vectors_option = click.option(
    "--synset-vectors",
    metavar="NAME|none",
    help="Vectors of synsets, such as NASARI.  [default: any that are loaded and fit]",
)
seed_option = click.option("--seed", default=0, help="For sampling and splitting.")


def _all_targets(db: KnowledgeBase, targets: tuple[str, ...], file: str | None) -> list[str] | None:
    return [*targets, *(db.read_targets(file) if file else ())] or None


@click.command()
@targets_argument
@file_option
@click.option("--classifier", type=click.Choice(CLASSIFIERS), default="witnesses")
@model_option
@click.option("--min-weight", default=0.05, help="Keep the proposals of this weight or more.")
@click.option("--min-score", type=float, help="Only paraphrases with a PPDB score over this.")
@click.option(
    "--skip-neighbours", is_flag=True, help="No word that is in or next to a synset of the target."
)
@click.option("--top", type=click.IntRange(0), default=15, help="How many proposals to print.")
@vectors_option
@synset_vectors_option
@seed_option
@click.option("--learn", is_flag=True, help="Fit the witnesses to your own verdicts too.")
@workers_option
@scheduler_option
@format_option
@pass_db
def predict(
    db: KnowledgeBase,
    targets: tuple[str, ...],
    file: str | None,
    top: int,
    format: str,
    **options: Any,
) -> None:
    """Propose paraphrases as members of the synsets of some words, or of all.

    A TARGET is a word such as rule, or with its part of speech, rule.n. A weight is the chance
    that the word belongs in the synset. A word that WordNet lacks gets its own places.
    """
    asked = _all_targets(db, targets, file)
    model = db.predict(asked, **options)
    if model.learned:
        notice(_learning_summary(model.learned))
    best = db.proposals(asked, model=model.name, top=top, wanted_first=True)
    columns = ["word", "adds", "weight", "synset", "members", "definition"]
    columns[3:3] = ["relation"] * any(one.relation != "synonym" for one in best)
    emit(best, format, columns + ["offensive"] * any(one.offensive for one in best))
    if model.proposals:
        notice(
            f"The model {model.name} holds {model.proposals:,} proposals, {model.likely:,} of "
            "them at 0.5 or more."
        )
    if best:
        notice("`kb explain WORD SYNSET` gives the reasons for one.")


def _learning_summary(learned: Learned) -> str:
    return (
        f"Under cross-validation, {learned.verdicts:,} verdicts take AUC from "
        f"{learned.auc_before:.3f} to {learned.auc_after:.3f}, and log loss from "
        f"{learned.loss_before:.3f} to {learned.loss_after:.3f}. "
        + ("They are used." if learned.used else "That is no gain, so they are not used.")
    )


@click.command()
@click.argument("word")
@click.argument("synset")
@model_option
@definition_option
@example_option
@format_option
@pass_db
def explain(db: KnowledgeBase, word: str, synset: str, format: str, **options: Any) -> None:
    """Give the weight of a word in a synset, or at a place, and the reasons for it."""
    found = db.explain(word, synset, **options)
    if format == "json":
        emit_json(found)
    elif format == "tsv":
        emit([found], format)
    else:
        notice("")
        click.echo(explanation_page(found))


def explanation_page(found: Explanation) -> Page:
    def shown(words: list[str]) -> list[Phrase]:
        return [phrase(marked(word, word in found.offensive_words)) for word in words]

    page = Page()
    word = marked(found.word, found.word in found.offensive_words)
    where = {"kind": "as a kind of", "similar": "as similar to"}.get(found.relation, "in")
    page.heading(f"{word} {where} {found.synset}", [f"weight {found.weight:.3f}"])
    page.text(phrase(found.definition))
    page.field("members", series(shown(found.members)))
    if found.withheld:
        page.field("not proposed", phrase(f"because {found.withheld}", fg="yellow"))
    page.gap()
    for witness in found.witnesses:
        page.field("witness", phrase(witness))
    paraphrased = {
        "the members": found.paraphrased_members,
        "in the definition": found.paraphrased_gloss_words,
        "in neighbouring synsets": found.paraphrased_neighbours,
    }
    for where, words in paraphrased.items():
        if words:
            page.field("paraphrases", phrase(where + ":") + series(shown(words), 8))
    page.field("fits best in", phrase(found.example or "", italic=True))
    page.gap()
    for factor in found.factors[:FACTORS]:
        side = "for" if factor.effect > 0 else "against"
        page.field(side, phrase(f"{factor.description} ({factor.effect:+.1f})"))
    page.gap()
    for rival in found.rivals:
        already = " (a member already)" if rival.member else ""
        head = phrase(f"{rival.weight:.3f} {rival.synset}", bold=True)
        page.field("rival sense", head + phrase(f"{already} {rival.definition}"))
    return page


@click.command("attachments")
@targets_argument
@file_option
@click.option(
    "--classifier",
    type=click.Choice(CLASSIFIERS),
    default="bayes",
    help="The paper's experiment, or another classifier on closed and open candidates.",
)
@click.option(
    "--later",
    multiple=True,
    metavar="WORDNET",
    help="Also look for the members added in wordnet31, wordnet2021 or the WordNet at a path.",
)
@click.option("--without", multiple=True, metavar="TOPIC", help="Leave out a topic of features.")
@click.option("--plot", metavar="FILE", help="Draw precision, recall and calibration.")
@vectors_option
@synset_vectors_option
@seed_option
@format_option
@pass_db
def evaluate_attachments(
    db: KnowledgeBase, targets: tuple[str, ...], file: str | None, format: str, **options: Any
) -> None:
    """Hide WordNet's own members, and see whether they are found."""
    found = db.evaluate_attachments(_all_targets(db, targets, file), **options)
    if format == "json":
        emit_json(found)
        return
    emit(found.scores, format)
    if format == "table" and found.selected:
        _describe_experiment(found)


def _describe_experiment(found: AttachmentEvaluation) -> None:
    tests = (f"{baseline} p = {p:.2g}" for baseline, p in found.mcnemar.items())
    losses = (f"{family} {loss:+.3f}" for family, loss in found.ablation.items())
    click.echo(f"\nSelected features: {', '.join(found.selected)}")
    click.echo(f"McNemar's test, on the test set, against: {', '.join(tests)}")
    click.echo(f"Loss in 10-fold F1 without each family: {', '.join(losses)}")
