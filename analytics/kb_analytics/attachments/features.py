"""The features that the graph and the word vectors give. `boosted` has only these."""

from kb_analytics.attachments import priors, wording
from kb_analytics.attachments.background import Background
from kb_analytics.attachments.candidates import Candidates
from kb_analytics.attachments.naming import Features, topic
from kb_analytics.attachments.similarity import SimilarityFeatures

# A word has few senses, so it matters how these stand beside its other candidate synsets.
CONTESTED = """
    members.linked members.shared members.cosine members.smoothed members.sense_linked
    members.sense_linked_rare gloss.cosine gloss.smoothed hypernyms.smoothed siblings.cosine
    siblings.smoothed mentions.hyponyms derived.stem derived.cosine_max
""".split()  # noqa: SIM905


def graph_features(background: Background, candidates: Candidates) -> Features:
    """One value for each pair, named `topic.measure`. Training and prediction both use this."""
    found = SimilarityFeatures(background, candidates).features()
    for measure in (
        *(wording.mentions, wording.derivations, wording.likeness),
        *(priors.word, priors.sense, priors.targets),
    ):
        found |= measure(background, candidates)
    for name in CONTESTED:
        x = found[name]
        found[f"{name}.lead"] = candidates.by_word.lead(x)
        if topic(name) in ("members", "gloss"):
            found[f"{name}.rivals"] = candidates.best(candidates.rivals.lead(x[candidates.pair]))
    return found
