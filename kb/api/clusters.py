"""Making sense inventories."""

import hashlib
import json
import logging
import math
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np

from kb.api.inventories import word_ids
from kb.api.senses import sense_model
from kb.api.sources import check_scores, require_paraphrases, word_vectors
from kb.errors import InputError
from kb.files import plot_path, replacing
from kb.gold.by_target import development_part
from kb.references import checked_name
from kb.results.clustering import Inventory
from kb.session import Session
from kb.settings import Location, absolute
from kb_analytics.clusters.building import Clusterer, build
from kb_analytics.clusters.config import METHODS, RULES, ClusterConfig
from kb_analytics.clusters.word_senses import WordSenses
from kb_analytics.embeddings.vectors import Vectors
from kb_analytics.sparse import row_sizes
from kb_cypher.runs import Run

log = logging.getLogger("kb")

MAX_PANELS = 6


def cluster(
    session: Session,
    targets: str | Iterable[str] | None = None,
    *,
    method: str = "blend",
    inventory: str = "default",
    k: int | str | None = None,
    min_score: float | None = None,
    pp_mask: bool = True,
    ps_mask: bool = True,
    ss_mask: bool = True,
    junk: bool = False,
    gold: Location | None = None,
    vectors: str = "default",
    plot: Location | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Inventory:
    """Group the paraphrases of some words into senses, in place of their earlier clusters.

    Read the result with `clusters`.

    Args:
        targets: Words such as `bug` or `bug.n`; by default all.
        method: `blend`, `paraphrases`, `cocluster`, `ppdbclus` or `wordnet-plus`.
        inventory: The name that the clusters are kept under.
        k: Their number, or a rule: `auto`, `synsets`, `silhouette` or `nmi`.
        min_score: Leave out paraphrases with a lower PPDB score, or none.
        pp_mask: Use the paraphrase-paraphrase mask.
        ps_mask: Use the paraphrase-synset mask.
        ss_mask: Use the synset-synset mask.
        junk: Keep fragments, foreign words and misprints among the paraphrases.
        gold: CoInCo or SemEval-2007, to choose k by NMI.
        vectors: The set of word vectors.
        plot: A .png, .svg or .pdf file in which to draw the matrix and its groups.
        workers: The local cores to use; by default as many as pay off.
        scheduler: The address of a Dask cluster to work on, in place of the local cores.

    Raises:
        InputError: The options do not go together, or a target is unknown.
        StateError: No paraphrases, vectors or encoder are loaded.
    """
    config = _config(method, k, gold, min_score, pp_mask, ps_mask, ss_mask, junk)
    checked_name(inventory)
    session.require_wordnet()
    ids = None if targets is None else word_ids(session, targets)
    substitutes = development_part(absolute(gold)) if gold else {}

    with session.writing("cluster"):
        if any(source["name"] == inventory for source in session.all_sources("clusters")):
            raise InputError(f"{inventory} was loaded from a file. Give another --inventory.")
        sizes = _sizes(session, config, ids)
        used = None if method == "wordnet-plus" else vectors
        space = word_vectors(session, used) if used else Vectors.none()
        encoded = paraphrase_senses(session, ids, junk=junk) if used else None
        job = Clusterer(session.graph, config, space, substitutes, encoded)
        if plot:
            _plot(job, ids, plot_path(plot))

        parameters = asdict(config) | {"vectors": used}
        if gold:
            parameters["gold"] = hashlib.sha256(json.dumps(substitutes).encode()).hexdigest()
        inputs = session.inputs(used)
        run = Run(
            session.graph, "cluster", inventory, targets=ids, parameters=parameters, inputs=inputs
        )
        build(job, run, sizes, session.progress, workers=workers, scheduler=scheduler)
        if ids is None:
            session.graph.write("clusters/sweep", inventory=inventory, keep=list(sizes))
        run.finish()
    return Inventory(inventory, **session.graph.one("clusters/size", inventory=inventory))


def paraphrase_senses(
    session: Session, targets: Sequence[str] | None, *, junk: bool = False
) -> WordSenses:
    """Some targets and their paraphrases, or all, as the sense model reads them."""
    snapshot = session.snapshot
    if targets is None:
        words = np.flatnonzero(row_sizes(snapshot.links))
    else:
        own = np.setdiff1d(snapshot.words.positions(targets), [-1])
        words = np.union1d(own, snapshot.links[own].indices)
    is_junk = session.overlay.is_junk
    ids = [snapshot.words[word] for word in words.tolist() if junk or not is_junk(word)]
    return WordSenses.of(sense_model(session), ids)


def _sizes(session: Session, config: ClusterConfig, ids: Sequence[str] | None) -> dict[str, int]:
    """How much there is to cluster for each target."""
    of_wordnet = config.method == "wordnet-plus"
    if not of_wordnet:
        require_paraphrases(session)
    if config.min_score is not None:
        check_scores(session)
    if ids is None:
        found = session.graph.one("clusters/vocabulary", of_wordnet=of_wordnet)
        return dict(found["sizes"])
    found = session.graph.one(
        "clusters/sizes", targets=ids, of_wordnet=of_wordnet, min_score=config.min_score
    )
    if empty := [word for word, size in found["sizes"] if not size]:
        lack = "senses in WordNet" if of_wordnet else "paraphrases"
        above = "" if config.min_score is None else f" that score {config.min_score:g} or more"
        log.warning("No %s%s, so no clusters: %s.", lack, above, ", ".join(empty[:20]))
    return dict(found["sizes"])


def _plot(job: Clusterer, ids: Sequence[str] | None, path: Path) -> None:
    from kb_analytics.clusters.plot import plot  # matplotlib is slow to import

    if job.config.method == "wordnet-plus":
        raise InputError("wordnet-plus has no matrix to draw. Give another --method.")
    if ids is None or len(ids) > MAX_PANELS:
        raise InputError(f"--plot draws 1 to {MAX_PANELS} words. Name them, as in bug.n.")
    if not (panels := list(job.solve(ids))):
        raise InputError("There is nothing to draw. Give a word that has paraphrases.")
    with replacing(path) as scratch:
        plot(panels, job.config, scratch)


def _config(
    method: str,
    k: int | str | None,
    gold: Location | None,
    min_score: float | None,
    *switches: bool,
) -> ClusterConfig:
    if method not in METHODS:
        raise InputError(f"There is no method {method!r}. Use {', '.join(METHODS)}.")
    if method == "wordnet-plus" and (k not in (None, "synsets") or gold or min_score is not None):
        raise InputError("wordnet-plus makes a cluster of each synset. Give it no k or threshold.")
    if k is None:
        k = "nmi" if gold else {"ppdbclus": "silhouette", "wordnet-plus": "synsets"}.get(method)
    if isinstance(k, str) and k.isdecimal():
        k = int(k)
    if k not in (None, *RULES) and not (isinstance(k, int) and k > 0):
        raise InputError(f"k cannot be {k!r}. Give a number from 1, or {', '.join(RULES)}.")
    if (k == "nmi") != bool(gold):
        raise InputError("-k nmi and --gold, which names CoInCo or SemEval-2007, go together.")
    if min_score is not None and not math.isfinite(min_score):
        raise InputError("The score threshold must be a number, such as 2.5.")
    return ClusterConfig(method, k or "auto", min_score, *switches)
