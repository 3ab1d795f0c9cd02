"""The knowledge base. Each file beside this one adds the methods of one topic."""

from kb.api.base import Base


class KnowledgeBase(Base):
    """WordNet, paraphrases and all that was computed from them. Get one from `kb.open()`."""
