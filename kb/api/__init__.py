"""The functions behind `KnowledgeBase`, a module for each topic. Each takes a `Session`.

A module is imported when it is first named, as in `api.attachments.predict`. So each imports
what it needs at its top, and yet a look-up never pays for scikit-learn.
"""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kb.api import (
        attachment_evaluation,
        attachments,
        augmentation,
        backups,
        blocks,
        browser,
        cluster_evaluation,
        clusters,
        embedding,
        encoder,
        exports,
        gaps,
        glossaries,
        inventories,
        loading,
        lookup,
        matching,
        notebooks,
        place_evaluation,
        placing,
        preparing,
        proposals,
        published_clusters,
        queries,
        queue,
        reviews,
        search,
        sense_evaluation,
        senses,
        sheets,
        similarity,
        status,
        substitute_evaluation,
        substitutes,
        synonyms,
        targets,
        witness_sources,
    )
else:

    def __getattr__(name: str) -> ModuleType:
        if name not in __all__:
            raise AttributeError(name)
        return importlib.import_module(f"{__name__}.{name}")


__all__ = [
    "attachment_evaluation",
    "attachments",
    "augmentation",
    "backups",
    "blocks",
    "browser",
    "cluster_evaluation",
    "clusters",
    "embedding",
    "encoder",
    "exports",
    "gaps",
    "glossaries",
    "inventories",
    "loading",
    "lookup",
    "matching",
    "notebooks",
    "place_evaluation",
    "placing",
    "preparing",
    "proposals",
    "published_clusters",
    "queries",
    "queue",
    "reviews",
    "search",
    "sense_evaluation",
    "senses",
    "sheets",
    "similarity",
    "status",
    "substitute_evaluation",
    "substitutes",
    "synonyms",
    "targets",
    "witness_sources",
]
