"""A hidden member must look exactly like a word that WordNet never had."""

import numpy as np
import pytest

import kb
from kb.api.attachments import attachment_config, attachment_scorer
from kb_analytics.attachments.candidates import Candidates, words_with_targets
from kb_analytics.attachments.features import graph_features
from kb_analytics.papers import families

# Whatever WordNet and SemCor say of a word, by the forms that the test lexicon spells it in.
FORGET = """
MATCH (word:Word {id: $word})
SET word.in_wordnet = false
WITH word
CALL (word) { MATCH (word)-[sense:IN_SYNSET]->() DELETE sense }
CALL (word) {
  MATCH (:Synset)-[pointer]->(:Synset) WHERE word.name IN [pointer.from_word, pointer.to_word]
  DELETE pointer
}
CALL (word) {
  MATCH (s:Synset)
  SET s.examples = [e IN s.examples WHERE NOT toLower(e) =~ '.*\\\\b(' + $forms + ')\\\\b.*'],
      s.lemmas = [lemma IN s.lemmas WHERE lemma <> word.name],
      s.name = s.id
}
CALL () {
  MATCH (s:Sentence) WHERE any(token IN s.tokens WHERE toLower(token) =~ $forms)
  DETACH DELETE s
}
"""


def every_feature(word):
    with kb.open() as db:
        scorer = attachment_scorer(db, attachment_config(db))
        snapshot, background = scorer.snapshot, scorer.background
        ids = snapshot.words.positions([word])
        candidates = Candidates(snapshot, words_with_targets(snapshot, ids))
        found = graph_features(background, candidates)
        return found | families.features(background, candidates), candidates.is_member


@pytest.mark.parametrize(
    ("word", "forms"),
    [
        ("regulation.n", "regulations?"),
        ("bug.n", "bugs?|bugged|bugging"),
        ("run.v", "runs?|ran|running"),
        ("bright.a", "bright(er|est)?"),
        ("govern.v", "govern(s|ed|ing)?"),
    ],
)
def test_no_feature_shows_a_hidden_member(db, word, forms):
    hidden, labels = every_feature(word)
    db.query(FORGET, {"word": word, "forms": forms}, write=True)
    unknown, no_labels = every_feature(word)

    assert labels.any()
    assert not no_labels.any()
    assert len(hidden) > 120
    leaking = [
        name for name in hidden if not np.allclose(hidden[name], unknown[name], 0, 1e-5, True)
    ]
    assert leaking == []
