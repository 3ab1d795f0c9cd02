"""The knowledge base. Each file beside this one adds the methods of one topic."""

from kb.api.attachment_scoring import AttachmentScoring
from kb.api.backups import Backups
from kb.api.browsing import Browsing
from kb.api.cluster_scoring import ClusterScoring
from kb.api.embedding import Embedding
from kb.api.exporting import Exporting
from kb.api.looking import Looking
from kb.api.notebooks import Notebooks
from kb.api.querying import Querying
from kb.api.sheets import Sheets
from kb.api.status import Reporting
from kb.api.substitute_scoring import SubstituteScoring
from kb.api.substituting import Substituting
from kb.api.synonyms import Synonyms
from kb.api.targets import Targets


class KnowledgeBase(
    AttachmentScoring,
    ClusterScoring,
    SubstituteScoring,
    Substituting,
    Synonyms,
    Targets,
    Looking,
    Querying,
    Browsing,
    Sheets,
    Exporting,
    Embedding,
    Notebooks,
    Backups,
    Reporting,
):
    """WordNet, paraphrases and all that was computed from them. Get one from `kb.open()`."""
