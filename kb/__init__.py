"""WordNet and the Paraphrase Database in one Neo4j graph.

>>> import kb
>>> with kb.open() as db:
...     db.load()
...     db.predict(["rule"])
"""

import dataclasses
import logging
import os

from kb.errors import Error, InputError, NotFound, ServerError, StateError
from kb.knowledge_base import KnowledgeBase
from kb.results.attachments import (
    AttachmentEvaluation,
    AttachmentScore,
    Explanation,
    Factor,
    Learned,
    Model,
    Proposal,
    Rival,
)
from kb.results.clustering import Cluster, ClusterScore, Inventory
from kb.results.looking import (
    Paraphrase,
    Rejection,
    Relation,
    Sense,
    Similarity,
    StandingPlace,
    Synset,
    WeightedSynset,
    WeightedWord,
    Word,
    WordCluster,
)
from kb.results.placing import FoundSynset, Gap, GapSense, Place, Placement, PlaceScore
from kb.results.reports import BackupReport, BrowserLink, BundleExport, Export, Loaded
from kb.results.reviewing import PendingProposal, Queue, Review, ReviewImport, SenseEntry, Stray
from kb.results.senses import Disambiguation, SenseScore, TaggedWord
from kb.results.status import Computed, Source, Status
from kb.results.substituting import (
    Augmentation,
    Edit,
    Substitute,
    SubstituteScore,
    Substitution,
    Variant,
)
from kb.results.table import Table
from kb.settings import Settings, absolute
from kb_analytics.snapshot.blocks import Block
from kb_cypher import Progress, silent
from kb_cypher.named import NamedQuery

__all__ = [
    "AttachmentEvaluation",
    "AttachmentScore",
    "Augmentation",
    "BackupReport",
    "Block",
    "BrowserLink",
    "BundleExport",
    "Cluster",
    "ClusterScore",
    "Computed",
    "Disambiguation",
    "Edit",
    "Error",
    "Explanation",
    "Export",
    "Factor",
    "FoundSynset",
    "Gap",
    "GapSense",
    "InputError",
    "Inventory",
    "KnowledgeBase",
    "Learned",
    "Loaded",
    "Model",
    "NamedQuery",
    "NotFound",
    "Paraphrase",
    "PendingProposal",
    "Place",
    "PlaceScore",
    "Placement",
    "Progress",
    "Proposal",
    "Queue",
    "Rejection",
    "Relation",
    "Review",
    "ReviewImport",
    "Rival",
    "Sense",
    "SenseEntry",
    "SenseScore",
    "ServerError",
    "Similarity",
    "Source",
    "StandingPlace",
    "StateError",
    "Status",
    "Stray",
    "Substitute",
    "SubstituteScore",
    "Substitution",
    "Synset",
    "Table",
    "TaggedWord",
    "Variant",
    "WeightedSynset",
    "WeightedWord",
    "Word",
    "WordCluster",
    "open",
]

logging.getLogger("kb").addHandler(logging.NullHandler())


def open(
    home: str | os.PathLike[str] | None = None,
    *,
    uri: str | None = None,
    username: str | None = None,
    password: str | None = None,
    database: str | None = None,
    bundle: str | os.PathLike[str] | None = None,
    progress: Progress = silent,
) -> KnowledgeBase:
    """Open a knowledge base. What is not given comes from the KB_ and NEO4J_ variables.

    Without a `uri`, the home's own server is installed and started when it is first needed.
    A `bundle`, the folder that `export_bundle` wrote, serves look-ups and text jobs with neither.
    `progress` is called with a task's name, the units done and the units in all.
    """
    given = {"uri": uri, "username": username, "password": password, "database": database}
    chosen: dict = {name: value for name, value in given.items() if value is not None}
    if home is not None:
        chosen["home"] = absolute(home)
    if bundle is not None or home is not None or uri is not None:  # each goes before KB_BUNDLE
        chosen["bundle"] = None if bundle is None else absolute(bundle)
    return KnowledgeBase(dataclasses.replace(Settings.from_environment(), **chosen), progress)
