"""kb cluster, kb load clusters and kb evaluate clusters"""

from typing import Any

import click

from kb import KnowledgeBase
from kb.cli.load import report
from kb.cli.output import (
    emit,
    file_option,
    format_option,
    junk_option,
    pass_db,
    scheduler_option,
    targets_argument,
    vectors_option,
    workers_option,
)
from kb_analytics.clusters.config import METHODS


@click.command()
@targets_argument
@file_option
@click.option("--method", type=click.Choice(METHODS), default="blend", help="What to cluster on.")
@click.option("--inventory", default="default", metavar="NAME", help="Where the clusters go.")
@click.option(
    "-k",
    metavar="N|auto|synsets|nmi|silhouette",
    help="The number of clusters, or how to choose it.  [default: auto]",
)
@click.option("--gold", metavar="PATH", help="CoInCo or SemEval-2007, to choose k by NMI.")
@click.option("--min-score", type=float, help="Leave out paraphrases with a lower PPDB score.")
@click.option("--pp-mask/--no-pp-mask", default=True, help="The paraphrase-paraphrase mask.")
@click.option("--ps-mask/--no-ps-mask", default=True, help="The paraphrase-synset mask.")
@click.option("--ss-mask/--no-ss-mask", default=True, help="The synset-synset mask.")
@junk_option
@click.option("--plot", metavar="FILE", help="Draw the matrix and its groups: .png, .svg or .pdf.")
@vectors_option
@workers_option
@scheduler_option
@format_option
@pass_db
def cluster(
    db: KnowledgeBase, targets: tuple[str, ...], file: str | None, format: str, **options: Any
) -> None:
    """Group the paraphrases of some words, or of all, into senses.

    A TARGET is a word such as bug, or with its part of speech, bug.n. Its new clusters replace
    those that the inventory had for it.
    """
    words = [*targets, *(db.read_targets(file, wordnet_only=False) if file else ())]
    inventory = db.cluster(words or None, **options)
    if words:
        clusters = db.clusters(words, inventory=inventory.name)
        marks = ["offensive_words"] * any(cluster.offensive_words for cluster in clusters)
        emit(clusters, format, ["word", "words", "definition", *marks])
    else:
        emit([inventory], format)


@click.command("clusters")
@click.argument("path")
@click.option("--name", help="The inventory's name; by default the file's.")
@click.option("--vectors", metavar="NAME", help="The vectors that name and align the clusters.")
@format_option
@pass_db
def load_clusters(db: KnowledgeBase, path: str, format: str, **options: Any) -> None:
    """Load a published sense inventory.

    Each line is one cluster, as in: bug.n :: insect beetle stink_bug
    """
    report([db.load_clusters(path, **options)], format)


@click.command("clusters")
@click.option("--coinco", metavar="PATH", help="CoInCo's file or folder, for NMI.")
@click.option("--semeval", metavar="PATH", help="SemEval-2007's file or folder, for NMI.")
@click.option("--gold", metavar="FILE", help="Gold clusters, for paired F-score and V-measure.")
@click.option(
    "--inventory", "inventories", multiple=True, metavar="NAME", help="Score this inventory too."
)
@click.option(
    "--min-score",
    "min_scores",
    type=float,
    multiple=True,
    help="A threshold to try besides none.  [default: the paper's, if there are scores]",
)
@click.option("--grid", is_flag=True, help="Print every setting, not the best on development data.")
@click.option("--seed", default=0, help="For the shuffled control.")
@vectors_option
@workers_option
@format_option
@pass_db
def evaluate_clusters(
    db: KnowledgeBase, min_scores: tuple[float, ...], format: str, **options: Any
) -> None:
    """Score the clustering methods against substitutes or gold clusters."""
    emit(db.evaluate_clusters(min_scores=min_scores or None, **options), format)
