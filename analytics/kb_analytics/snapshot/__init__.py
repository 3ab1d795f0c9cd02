"""What the jobs read from the graph, as arrays that are mapped into memory.

| Module | Holds |
|---|---|
| `snapshot` | The large part: WordNet, paraphrases and sentences |
| `overlay` | The small part: verdicts, proposals and clusters |
| `results` | Of that part, the proposals and clusters |
| `blocks` | The pairs of words that users have barred |
| `new_senses` | The overlay's senses that WordNet lacks |
| `pull` | The reading of the large part from Neo4j |
| `store`, `files` | The folder in which both are kept, with all that is derived from them |
| `columns` | Texts as arrays |
"""

from kb_analytics.snapshot.columns import Index, Texts
from kb_analytics.snapshot.new_senses import NewSense
from kb_analytics.snapshot.overlay import Overlay
from kb_analytics.snapshot.snapshot import Sense, Snapshot, stored
from kb_analytics.snapshot.store import Store

__all__ = ["Index", "NewSense", "Overlay", "Sense", "Snapshot", "Store", "Texts", "stored"]
