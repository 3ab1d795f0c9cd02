"""`kb show bug` beside NLTK's first answer, each a whole process."""

import os
import subprocess
import sys
from collections.abc import Iterator

from bench.harness import Bench, Comparison, nltk_data, seconds

KB_SHOW = "from kb.cli import main; main(['show', 'bug'])"
NLTK_SHOW = """
from nltk.corpus import wordnet
for synset in wordnet.synsets('bug'):
    print(synset.name(), synset.lemma_names(), synset.definition(), synset.hypernyms())
"""


def measure(bench: Bench) -> Iterator[Comparison]:
    ours, theirs = (seconds(Process(bench, code), repeats=3) for code in (KB_SHOW, NLTK_SHOW))
    yield Comparison("kb show bug, whole process", "NLTK's first answer", ours, theirs, 1 / 3)


class Process:
    """A new Python that finds the bench's knowledge base and NLTK's copy of the same WordNet."""

    def __init__(self, bench: Bench, code: str, *arguments: object) -> None:
        self.command = [sys.executable, "-c", code, *map(str, arguments)]
        self.environment = os.environ | {
            "KB_HOME": str(bench.db.settings.home),
            "NLTK_DATA": str(nltk_data(bench)),
        }
        # Without cached bytecode, both sides would mostly measure Python's compiler.
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)

    def __call__(self) -> str:
        return subprocess.check_output(self.command, env=self.environment, encoding="utf-8")
