"""Predicting which paraphrases belong in which synsets."""

import json
import logging
from collections.abc import Iterable
from dataclasses import asdict, fields, replace

from kb.api.matching import find_synset, find_words
from kb.api.proposals import model_runs, require_model
from kb.api.senses import encoder_model
from kb.api.sources import (
    check_scores,
    require_paraphrases,
    run_inputs,
    sets_with_synsets,
    word_vectors,
)
from kb.api.witnesses import thesaurus, translations
from kb.errors import InputError, NotFound, StateError
from kb.references import checked_name
from kb.results.attachments import Explanation, Factor, Learned, Model, Rival
from kb.results.table import Table
from kb.session import Session
from kb.settings import absolute
from kb_analytics.attachments import explanation, prediction
from kb_analytics.attachments.config import (
    CLASSIFIERS,
    DEFAULT_ENCODER,
    AttachmentConfig,
    CandidateRule,
)
from kb_analytics.attachments.scorer import AttachmentScorer, gather
from kb_analytics.attachments.witnesses import learning
from kb_analytics.attachments.witnesses.panel import Witnesses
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
    encoder: str | bool = False,
    seed: int = 0,
    learn: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Model:
    """Propose the paraphrases of some words as members of those words' synsets.

    What these targets proposed before under this `model` is replaced. Read the result with
    `proposals`. The paper's candidates are those of `min_score=2.5, skip_neighbours=True`.

    Args:
        targets: Words such as `rule` or `rule.n`; by default all of WordNet.
        classifier: `witnesses`, whose weight is the chance that the word belongs; `boosted`,
            which takes its place where the sentence encoder is missing; or the paper's `bayes`.
        model: The name that the proposals are kept under.
        min_weight: Keep the proposals of this weight or more.
        min_score: Only paraphrases with a PPDB score over this.
        skip_neighbours: No word that is in or next to a synset of the target.
        vectors: The set of word vectors.
        synset_vectors: A set with vectors of synsets, or `none`; by default any that fits.
        encoder: True for the default sentence encoder, or a model's name or folder. It chooses
            `boosted`, and adds features to it.
        seed: For the sample that trains a classifier, and for cross-validation.
        learn: Fit `witnesses` to the verdicts too. The result's `learned` says what they gave.
        workers: The local cores to use; by default as many as pay off.
        scheduler: The address of a Dask cluster to work on, in place of the local cores.

    Raises:
        NotFound: WordNet lacks a target, or there are no such vectors.
        StateError: Too little is loaded to learn from.
    """
    checked_name(model)
    if not 0 <= min_weight <= 1:
        raise InputError(f"A weight is from 0 to 1, so --min-weight cannot be {min_weight:g}.")
    config = attachment_config(session, classifier, vectors, synset_vectors, encoder, seed)
    rule = CandidateRule(min_weight, min_score, skip_neighbours)
    ids = None if targets is None else wordnet_targets(session, targets)
    if min_score is not None:
        check_scores(session)
    with session.writing("predict"):
        learned = None
        if learn:
            config, learned = _taught(session, config)
        scorer = attachment_scorer(session, config)
        words = prediction.candidate_words(scorer, ids)
        judge = scorer.classifier(words)  # if it cannot be made, nothing has changed
        parameters, inputs = asdict(config) | asdict(rule), scorer.materials.key
        run = Run(
            session.graph, "predict", model, targets=ids, parameters=parameters, inputs=inputs
        )
        prediction.predict(
            scorer, judge, words, run, model, ids, rule, workers=workers, scheduler=scheduler
        )
    return Model(model, **session.graph.one("attachments/size", model=model), learned=learned)


def _taught(session: Session, config: AttachmentConfig) -> tuple[AttachmentConfig, Learned]:
    """The configuration with what the verdicts teach, which the run keeps for `explain`."""
    if config.classifier != "witnesses":
        raise InputError(
            "--learn goes with --classifier witnesses, which needs `kb load encoder` and no "
            "--encoder."
        )
    verdicts = session.graph.one("attachments/verdicts")["verdicts"]
    correction, gain = learning.learn(attachment_scorer(session, config), verdicts, config.seed)
    return replace(config, correction=correction), Learned(**gain._asdict())


def explain(
    session: Session, word: str, synset: str, *, model: str = "default", train: bool = True
) -> Explanation:
    """Return the weight of a word in a synset, and the reasons for it.

    Args:
        word: A word in the synset's part of speech.
        synset: Its name, id or a sense key.
        model: The model whose settings to use.
        train: Whether a `boosted` or `bayes` classifier that is out of date may be trained.

    Raises:
        NotFound: There is no such word, synset or model.
        StateError: The classifier must be trained, and may not be.
    """
    synset_id = find_synset(session, synset)
    word_id = find_words(session, word, pos_of(synset_id))[0]
    scorer = attachment_scorer(session, _config_of(session, model))
    if scorer.needs_training and not train:
        raise StateError(
            f"The classifier of the model {model} must be trained again, which takes minutes. "
            f"Run `kb explain {word!r} {synset} --model {model}` once."
        )
    found = explanation.explain(scorer, word_id, synset_id)
    tables: Row = {
        "factors": Table(Factor(*factor) for factor in found.factors),
        "rivals": Table(Rival(*rival) for rival in found.rivals),
    }
    explained = Explanation(model=model, **(vars(found) | tables))
    standing = session.graph.one(
        "attachments/standing", word=word_id, synset=synset_id, model=model
    )
    if standing["weight"] not in (None, explained.weight):
        log.warning(
            "The stored weight, %.3f, is from other inputs. Run `kb predict` again.",
            standing["weight"],
        )
    if standing["verdict"] in ("reject", "related") and not explained.withheld:
        return replace(explained, withheld=f"its latest verdict is {standing['verdict']}")
    return explained


def wordnet_targets(session: Session, targets: str | Iterable[str]) -> list[str]:
    """The ids of targets, which must be in WordNet to have synsets."""
    in_wordnet = session.resources().lemmatiser.words
    ids: list[str] = []
    for text in [targets] if isinstance(targets, str) else targets:
        known = [word for word in find_words(session, text) if word in in_wordnet]
        if not known:
            raise NotFound(
                f"WordNet lacks {text!r}, so it has no synsets to fill. To place it, name one "
                f"of its paraphrases, which `kb show {text}` lists."
            )
        ids += known
    return list(dict.fromkeys(ids))


def attachment_config(
    session: Session,
    classifier: str = "witnesses",
    vectors: str = "default",
    synset_vectors: str | None = None,
    encoder: str | bool = False,
    seed: int = 0,
) -> AttachmentConfig:
    if classifier not in CLASSIFIERS:
        raise InputError(f"No classifier is named {classifier!r}. Use witnesses, boosted or bayes.")
    if encoder and classifier == "bayes":
        raise InputError("The paper's classifier takes no encoder. Leave out one of the two.")
    if seed < 0:
        raise InputError("A seed is 0 or more.")
    session.require_wordnet()
    require_paraphrases(session)
    if classifier == "witnesses" and (encoder or not encoder_model(session)):
        classifier = "boosted"
    name = DEFAULT_ENCODER if encoder is True else encoder or None
    if name and absolute(name).is_dir():  # so that `explain` finds it from any folder
        name = str(absolute(name))
    return AttachmentConfig(
        classifier, vectors, _synset_vectors(session, vectors, synset_vectors), name, seed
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


def _config_of(session: Session, model: str) -> AttachmentConfig:
    """As a model was last run. The default one can be explained before it has run."""
    if model == "default" and not model_runs(session, model):
        return attachment_config(session)
    parameters = json.loads(require_model(session, model)[-1]["parameters"])
    parameters["correction"] = tuple(parameters.get("correction", ()))
    return AttachmentConfig(*(parameters[field.name] for field in fields(AttachmentConfig)))


def attachment_scorer(session: Session, config: AttachmentConfig) -> AttachmentScorer:
    resources = session.resources()
    key = tuple(run_inputs(session, "predict", asdict(config)))
    heard = config.classifier == "witnesses"

    def prepare() -> AttachmentScorer:
        words = word_vectors(session, config.vectors)
        synsets = word_vectors(session, config.synset_vectors) if config.synset_vectors else words
        materials = gather(resources, config, key, words, synsets)
        return AttachmentScorer(resources, materials, _witnesses(session) if heard else None)

    return resources.remembered("scorer", (config, key), prepare)


def _witnesses(session: Session) -> Witnesses:
    if not (model := encoder_model(session)):
        raise StateError("This model's witnesses need the sentence encoder. Run `kb load encoder`.")
    return Witnesses(session.resources().lexicon, model, thesaurus(session), translations(session))
