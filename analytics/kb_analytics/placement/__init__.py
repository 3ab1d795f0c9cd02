"""Where in WordNet a new sense belongs, and which synset a description means."""

from kb_analytics.placement.entry import Entry, Place
from kb_analytics.placement.placer import Placer

__all__ = ["Entry", "Place", "Placer"]
