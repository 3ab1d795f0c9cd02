"""The test lexicon with proposals and clusters of known weights, which no model has to learn."""

import pytest

from kb.loading.new_senses import PlacedSense, write_senses
from kb.loading.source import SourceNode
from tests.conftest import last_write

PROPOSALS = [  # word, synset, model, weight
    ("malfunction.n", "bug.n.02", "default", 0.9),
    ("malfunction.n", "bug.n.02", "paper", 0.95),
    ("defect.n", "bug.n.02", "default", 0.6),
    ("software bug.n", "bug.n.02", "default", 0.4),
    ("pathogen.n", "microbe.n.01", "default", 0.8),
    ("critter.n", "bug.n.01", "default", 0.55),
    ("volkswagen.n", "bug.n.01", "default", 0.1),
    ("savvy.a", "bright.s.03", "default", 0.7),
]
PROPOSE = """
UNWIND $rows AS row
MATCH (word:Word {id: row[0]}), (synset:Synset {name: row[1]})
CREATE (word)-[:ATTACHED_TO {model: row[2], weight: row[3], via: ['bug.n']}]->(synset)
"""
CLUSTER = """
MATCH (bug:Word {id: 'bug.n'}), (germ:Word {id: 'germ.n'}), (virus:Word {id: 'virus.n'}),
      (microbe:Synset {name: 'microbe.n.01'})
CREATE (bug)-[:HAS_CLUSTER]->(c:Cluster {id: 'c', name: 'virus, germ', inventory: 'default'}),
       (germ)-[:IN_CLUSTER {weight: 0.5}]->(c), (virus)-[:IN_CLUSTER {weight: 0.9}]->(c),
       (c)-[:ALIGNED_WITH {weight: 1.0}]->(microbe)
"""
TIDY = [
    "MATCH ()-[edge:ATTACHED_TO|REVIEWED]->() DELETE edge",
    "MATCH (block:BlockedPair) DELETE block",
    "MATCH (node:Cluster|NewSense) DETACH DELETE node",
    "MATCH (source:Source {kind: 'glossary'}) DELETE source",
    "MATCH (word:Word) WHERE NOT (word)--() DELETE word",
]
HIDING = "a bug that hides when it is studied"


def save_glossary(db):
    """Four new senses at known places, under the name of the glossary that is model-written."""

    def places(*listed):
        return [(db.snapshot.synset_names.find(name), *rest) for name, *rest in listed]

    senses = [
        PlacedSense(
            "heisenbug.n",
            HIDING,
            places(("bug.n.02", "kind", 0.9), ("flaw.n.01", "synonym", 0.05)),
            examples=["The heisenbug is back.", "It was a <heisenbug> & more."],
            synonyms=["ghost bug"],
            form="Heisenbug",
        ),
        PlacedSense(
            "mouse.n", "a device that moves a pointer", places(("device.n.01", "kind", 0.8))
        ),
        PlacedSense("glitzy.a", "shiny in a cheap way", places(("shiny.s.01", "similar", 0.7))),
        PlacedSense("gizmo.n", "a tool for a purpose", places(("device.n.01", "synonym", 0.5))),
    ]
    with db.writing("load"):
        source = SourceNode(db.graph, "modern", "glossary")
        with source.loading("0", version="model-written", licence="MIT") as tag:
            write_senses(db, senses, "modern", tag)


@pytest.fixture
def proposed(db, loaded_at):
    """For tests that write nothing but reviews, as tidying those is quicker than loading again."""
    with db.graph.session() as session:
        made = session.run(PROPOSE, rows=PROPOSALS).consume().counters
        assert made.relationships_created == len(PROPOSALS)
        session.run(CLUSTER).consume()
        yield db
        for query in TIDY:
            session.run(query).consume()
    loaded_at.add(last_write(db))


@pytest.fixture
def glossed(proposed):
    save_glossary(proposed)
    return proposed


@pytest.fixture
def rude(proposed):
    """An obscenity is proposed for `bug.n.02`, and so is `misprint`, here an unmarked one."""
    with proposed.graph.session() as session:
        session.run(
            """MATCH (synset:Synset {name: 'bug.n.02'}), (typo:Synset {name: 'typo.n.01'}),
                  (misprint:Word {id: 'misprint.n'}), (critter:Word {id: 'critter.n'}),
                  (domain:Synset {name: 'u.n.01'})
            SET domain.lemmas = ['u', 'obscenity']
            CREATE (:Word {id: 'fuckup.n', name: 'fuckup', pos: 'n', in_wordnet: false})
                   -[:ATTACHED_TO {model: 'default', weight: 0.99, via: ['bug.n']}]->(synset),
                   (misprint)-[:ATTACHED_TO {model: 'default', weight: 0.35}]->(synset),
                   (critter)-[:ATTACHED_TO {model: 'default', weight: 0.31}]->(typo),
                   (typo)-[:DOMAIN_USAGE {from_word: 'misprint'}]->(domain)
            """
        ).consume()
        yield proposed
        session.run(
            """MATCH ()-[usage:DOMAIN_USAGE]->(domain:Synset {name: 'u.n.01'})
            SET domain.lemmas = ['u'] DELETE usage"""
        ).consume()


@pytest.fixture
def reviewed(proposed):
    """Two reviewers disagree twice: in the end `defect` is rejected and `pathogen` accepted."""
    proposed.review("defect", "bug.n.02", "accept", by="ana")
    proposed.review("defect", "bug.n.02", "reject", by="ben")
    proposed.review("pathogen", "microbe.n.01", "reject", by="ana")
    proposed.review("pathogen", "microbe.n.01", "accept", by="ben", note="as in medicine")
    return proposed
