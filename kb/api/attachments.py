"""Predicting which paraphrases belong in which synsets."""

import json
import logging
from collections.abc import Iterable
from dataclasses import asdict, fields, replace

from more_itertools import always_iterable

from kb.api.matching import find_synset, find_words
from kb.api.offence import offensive_words
from kb.api.place_reasons import explain_place, is_about_a_place
from kb.api.proposals import is_of_other_classifier, model_runs, require_model
from kb.api.senses import sense_model
from kb.api.sources import (
    check_scores,
    require_paraphrases,
    run_inputs,
    sets_with_synsets,
    word_vectors,
)
from kb.api.word_lists import thesaurus, translations
from kb.errors import InputError, NotFound, StateError
from kb.references import checked_name
from kb.results.attachments import Explanation, Factor, Learned, Model, Rival
from kb.results.table import Table
from kb.session import BUNDLED, Session
from kb_analytics.attachments import explanation, prediction
from kb_analytics.attachments.config import (
    CLASSIFIERS,
    AttachmentConfig,
    CandidateRule,
)
from kb_analytics.attachments.scorer import AttachmentScorer, Untrained
from kb_analytics.attachments.witnesses.classifier import shipped_version
from kb_analytics.attachments.witnesses.features import Witnesses
from kb_cypher import Row
from kb_cypher.runs import Run
from kb_loaders.english.ids import pos_of

log = logging.getLogger("kb")


def predict(
    session: Session,
    targets: str | Iterable[str] | None = None,
    *,
    classifier: str = "witnesses",
    model: str = "default",
    min_weight: float = 0.05,
    min_score: float | None = None,
    skip_neighbours: bool = False,
    vectors: str = "default",
    synset_vectors: str | None = None,
    seed: int = 0,
    learn: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Model:
    """Propose the paraphrases of some words as members of those words' synsets.

    What these targets proposed before under this `model` is replaced. Read the result with
    `proposals`. The paper's candidates are those of `min_score=2.5, skip_neighbours=True`.

    Args:
        targets: Words such as `rule` or `rule.n`; by default all of WordNet. One that WordNet
            lacks has no synsets to fill, and `proposals` gives its places.
        classifier: `witnesses`, whose weight is the chance that the word belongs; or
            `boosted` or the paper's `bayes`, which are trained on the loaded graph.
        model: The name that the proposals are kept under.
        min_weight: Keep the proposals of this weight or more.
        min_score: Only paraphrases with a PPDB score over this.
        skip_neighbours: No word that is in or next to a synset of the target.
        vectors: The set of word vectors.
        synset_vectors: A set with vectors of synsets, or `none`; by default any that fits.
        seed: For the sample that trains a classifier, and for cross-validation.
        learn: Fit `witnesses` to the verdicts too. The result's `learned` says what they gave.
        workers: The local cores to use; by default as many as pay off.
        scheduler: The address of a Dask cluster to work on, in place of the local cores.

    Raises:
        NotFound: There is no such target or set of vectors.
        StateError: The encoder is not loaded, or too little to learn from.
    """
    checked_name(model)
    if not 0 <= min_weight <= 1:
        raise InputError(f"A weight is from 0 to 1, so --min-weight cannot be {min_weight:g}.")
    ids = None if targets is None else wordnet_targets(session, targets)
    if ids == []:
        return _model(session, model) if model_runs(session, model) else Model(model, 0, 0, 0, 0)
    config = attachment_config(session, classifier, vectors, synset_vectors, seed)
    rule = CandidateRule(min_weight, min_score, skip_neighbours)
    if min_score is not None:
        check_scores(session)
    with session.writing("predict"):
        learned = None
        if learn:
            config, learned = _fitted_to_verdicts(session, config)
        scorer = attachment_scorer(session, config)
        words = prediction.candidate_words(scorer, ids)
        chosen = scorer.classifier(words)  # if it cannot be made, nothing has changed
        parameters = asdict(config) | asdict(rule)
        if scorer.witnesses:
            parameters["weights"] = shipped_version(session.store)
        graph, inputs = session.graph, run_inputs(session, "predict", parameters)
        run = Run(graph, "predict", model, targets=ids, parameters=parameters, inputs=inputs)
        prediction.predict(
            graph, scorer, chosen, words, run, rule, workers=workers, scheduler=scheduler
        )
    return _model(session, model, learned)


def _model(session: Session, name: str, learned: Learned | None = None) -> Model:
    return Model(name, **session.graph.one("attachments/size", model=name), learned=learned)


def _fitted_to_verdicts(
    session: Session, config: AttachmentConfig
) -> tuple[AttachmentConfig, Learned]:
    """The configuration with a correction fitted to the verdicts, and what that gains."""
    if config.classifier != "witnesses":
        raise InputError("--learn goes with --classifier witnesses.")
    from kb_analytics.attachments.witnesses import learning  # scikit-learn is slow to import

    ids = session.snapshot.synsets
    verdicts = [(v.word, ids[v.synset], v.verdict == "accept") for v in session.overlay.verdicts]
    correction, gain = learning.learn(attachment_scorer(session, config), verdicts, config.seed)
    return replace(config, correction=correction), Learned(**gain._asdict())


def explain(
    session: Session,
    word: str,
    synset: str,
    *,
    model: str = "default",
    train: bool = True,
    definition: str | None = None,
    examples: str | Iterable[str] = (),
) -> Explanation:
    """Return the weight of a word in a synset, and the reasons for it.

    Args:
        word: A word in the synset's part of speech, or the id of a new sense.
        synset: Its name, id or a sense key.
        model: The model whose settings to use, or `placement` for the weight that `place` gives.
            That is also the default for a glossary's sense.
        train: Whether a `boosted` or `bayes` classifier that is out of date may be trained.
        definition: Explain the place of the word in this sense.
        examples: Sentences that use it in that sense.

    Raises:
        NotFound: There is no such word, synset or model.
        StateError: The classifier must be trained and may not be, or is not the one that ran.
    """
    synset_id = find_synset(session, synset)
    at = session.snapshot.synsets.find(synset_id)
    if definition is not None or examples or is_about_a_place(session, word, at, model):
        return explain_place(session, word, at, definition, examples)
    if session.bundle:
        raise StateError(BUNDLED % session.bundle.folder)
    word_id = find_words(session, word, pos_of(synset_id))[0]
    scorer = attachment_scorer(session, _config_of(session, model, word_id, synset_id))
    try:
        found = explanation.explain(scorer, word_id, synset_id, train=train)
    except Untrained as error:
        remedy = f"Run `kb explain {word!r} {synset} --model {model}` once."
        raise StateError(f"{error} {remedy}") from error
    tables: Row = {
        "factors": Table(Factor(*factor) for factor in found.factors),
        "rivals": Table(Rival(*rival) for rival in found.rivals),
    }
    others = found.paraphrased_gloss_words + found.paraphrased_neighbours
    rude = offensive_words(session, synset_id, [found.word, *found.members], others)
    explained = Explanation(model=model, offensive_words=rude, **(vars(found) | tables))
    overlay, snapshot = session.overlay, session.snapshot
    stored = overlay.proposed_synsets(snapshot.words.find(word_id), model).get(at)
    if stored not in (None, explained.weight):
        log.warning(
            "The stored weight, %.3f, is from other inputs. Run `kb predict` again.", stored
        )
    for verdict in overlay.verdicts_by_word.get(word_id, ()):
        if verdict.synset == at and verdict.verdict != "accept" and not explained.withheld:
            return replace(explained, withheld=f"its latest verdict is {verdict.verdict}")
    return explained


def wordnet_targets(session: Session, targets: str | Iterable[str]) -> list[str]:
    """The ids of the targets that WordNet has. One that the graph lacks raises `NotFound`."""
    in_wordnet = session.snapshot.wordnet_words
    found = (word for text in always_iterable(targets) for word in find_words(session, text))
    return [word for word in dict.fromkeys(found) if word in in_wordnet]


def attachment_config(
    session: Session,
    classifier: str = "witnesses",
    vectors: str = "default",
    synset_vectors: str | None = None,
    seed: int = 0,
) -> AttachmentConfig:
    if classifier not in CLASSIFIERS:
        raise InputError(f"No classifier is named {classifier!r}. Use witnesses, boosted or bayes.")
    if seed < 0:
        raise InputError("A seed is 0 or more.")
    session.require_wordnet()
    require_paraphrases(session)
    return AttachmentConfig(
        classifier, vectors, _synset_vectors(session, vectors, synset_vectors), seed
    )


def _synset_vectors(session: Session, vectors: str, given: str | None) -> str | None:
    """The set named, or else one that can be expected to share the word vectors' space."""
    if given == "none":
        return None
    width, sets = word_vectors(session, vectors).words.shape[1], sets_with_synsets(session)
    fitting = [name for name in sets if word_vectors(session, name).words.shape[1] == width]
    if given is not None and given not in fitting:
        raise NotFound(
            f"No synset vectors of {width} dimensions are named {given!r}. "
            f"Give --synset-vectors {' or '.join([*fitting, 'none'])}."
        )
    # NASARI was made in the space of the default vectors.
    expected = [name for name in fitting if vectors in (name, "default")]
    if name := given or next(iter(expected), None):
        log.info("Using the synset vectors of %s.", name)
    return name


def _config_of(session: Session, model: str, word: str, synset: str) -> AttachmentConfig:
    """The configuration of the run that proposed a pair, or else of the model's last run."""
    if model == "default" and not model_runs(session, model):
        return attachment_config(session)
    *_, run = runs = require_model(session, model)
    if len({one["parameters"] for one in runs}) > 1:
        found = session.graph.rows(
            "attachments/proposing-run", word=word, synset=synset, model=model
        )
        run = next((one for one in runs if {"run": one["id"]} in found), run)
    if is_of_other_classifier(session, run):
        raise StateError(
            f"The model {model} was made by a classifier that this release does not have, so its "
            "weights cannot be explained. Run `kb predict` again."
        )
    parameters = json.loads(run["parameters"])
    parameters["correction"] = tuple(parameters.get("correction", ()))
    return AttachmentConfig(*(parameters[field.name] for field in fields(AttachmentConfig)))


def attachment_scorer(session: Session, config: AttachmentConfig) -> AttachmentScorer:
    snapshot, witnesses = session.snapshot, None
    if config.classifier == "witnesses":
        witnesses = Witnesses(sense_model(session), thesaurus(session), translations(session))
    words = word_vectors(session, config.vectors)
    synsets = word_vectors(session, config.synset_vectors) if config.synset_vectors else words
    new_senses = session.overlay.new_senses

    def scorer() -> AttachmentScorer:
        listed, defined = session.overlay.listed_words, snapshot.words.positions(new_senses.words)
        defined = defined[defined >= 0]
        return AttachmentScorer(snapshot, config, words, synsets, witnesses, listed, defined)

    key = snapshot, config, witnesses, words.checksum, synsets.checksum, new_senses.digest
    return session.store.remembered("scorer", key, scorer)
