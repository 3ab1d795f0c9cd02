"""Measuring how well attachments are predicted."""

from collections.abc import Iterable

from scipy.sparse import csr_array

from kb.api.attachments import attachment_config, attachment_scorer, wordnet_targets
from kb.api.locating import locate
from kb.errors import InputError, NotFound
from kb.files import plot_path, replacing
from kb.loading import wordnet
from kb.results.attachments import AttachmentEvaluation, AttachmentScore
from kb.results.table import Table
from kb.session import Session
from kb.settings import Location
from kb_analytics.evaluation import plots
from kb_analytics.evaluation.hidden_members import try_witnesses, validate
from kb_analytics.evaluation.later_wordnets import additions
from kb_analytics.papers.mapping_experiment import Findings, experiment, sample_targets
from kb_loaders.wordnet import plain_key

SAMPLE = 2_000


def evaluate_attachments(
    session: Session,
    targets: str | Iterable[str] | None = None,
    *,
    classifier: str = "bayes",
    later: Iterable[Location] = (),
    without: Iterable[str] = (),
    vectors: str = "default",
    synset_vectors: str | None = None,
    seed: int = 0,
    plot: Location | None = None,
) -> AttachmentEvaluation:
    """Hide WordNet's own members and see whether they are found. Nothing is written.

    Args:
        targets: Words; by default a sample for `bayes`, and else all.
        classifier: `bayes` for the paper's experiment, or `boosted` or `witnesses`, which are
            tested on unseen words and synsets.
        later: Later WordNets, whose additions are looked for too. Not for `bayes`.
        without: Topics of features to leave out; for `witnesses`, `thesaurus` or
            `translations`.
        vectors: The set of word vectors.
        synset_vectors: A set with vectors of synsets, or `none`; by default any that fits.
        seed: For sampling and splitting.
        plot: A .png, .svg or .pdf file in which to draw precision, recall and calibration.

    Raises:
        InputError: The options do not go together.
        StateError: There are too few candidates.
    """
    later, without = list(later), list(without)
    if classifier == "bayes" and (later or without):
        raise InputError("--later and --without go with --classifier witnesses or boosted.")
    picture = plot_path(plot) if plot else None
    config = attachment_config(session, classifier, vectors, synset_vectors, seed)
    asked = (
        None
        if targets is None
        else session.snapshot.words.positions(wordnet_targets(session, targets))
    )
    if asked is not None and not len(asked):
        raise NotFound(
            "WordNet lacks every target, so none has members to hide. Name its own words."
        )
    added = {str(name): _additions(session, name) for name in later}
    scorer = attachment_scorer(session, config)
    if classifier == "bayes":
        asked = sample_targets(scorer, SAMPLE, seed) if asked is None else asked
        found = experiment(scorer, asked, seed)
    else:
        test = validate if classifier == "boosted" else try_witnesses
        found = Findings(test(scorer, asked, added, without), [], {}, {})
    if picture:
        with replacing(picture) as scratch:
            plots.plot(found.outcomes, scratch)
    scores = Table(AttachmentScore(**outcome.scores()) for outcome in found.outcomes)
    return AttachmentEvaluation(scores, found.selected, found.mcnemar, found.ablation)


def _additions(session: Session, location: Location) -> csr_array:
    session.progress(f"Reading {location}", 0, None)
    with wordnet.located(locate(session, location, ["wordnet31", "wordnet2021"])[0]) as path:
        senses = wordnet.read(path).senses
    snapshot = session.snapshot
    synset_of = {
        plain_key(key): snapshot.synsets[at] for key, at in snapshot.synsets_by_key().items()
    }
    keyed = ((sense.word, sense.synset, plain_key(sense.key)) for sense in senses if sense.key)
    return additions(session.snapshot, synset_of, keyed)
