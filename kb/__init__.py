"""WordNet and the Paraphrase Database in one Neo4j graph.

>>> import kb
>>> with kb.open() as db:
...     db.load()
...     db.predict(["rule"])
"""

import dataclasses
import logging
import os

from cypher import Progress, silent
from kb.api import KnowledgeBase
from kb.errors import Error, InputError, NotFound, ServerError, StateError
from kb.results.table import Table
from kb.settings import Settings, absolute

__all__ = [
    "Error",
    "InputError",
    "KnowledgeBase",
    "NotFound",
    "Progress",
    "ServerError",
    "StateError",
    "Table",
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
    progress: Progress = silent,
) -> KnowledgeBase:
    """Open a knowledge base. What is not given comes from KB_HOME and the NEO4J_ variables.

    Without a `uri`, the home's own server is installed and started when it is first needed.
    `progress` is called with a task's name, the units done and the units in all.
    """
    given = {"uri": uri, "username": username, "password": password, "database": database}
    chosen: dict = {name: value for name, value in given.items() if value is not None}
    if home is not None:
        chosen["home"] = absolute(home)
    return KnowledgeBase(dataclasses.replace(Settings.from_environment(), **chosen), progress)
