"""Analysts' own Cypher, and the named queries."""

import difflib
import json
import logging
import re
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from typing import Any

from neo4j import GqlStatusObject
from neo4j.graph import Node, Path, Relationship

from kb.api.matching import find_synset, find_words, match_synsets, match_words, synset_name
from kb.defaults import TIMEOUT
from kb.errors import InputError, NotFound
from kb.references import is_synset
from kb.results.table import Table
from kb.session import Session
from kb_cypher.named import NamedQuery, named_queries
from kb_loaders.english.ids import word_name
from kb_loaders.english.spelling import normalise

log = logging.getLogger("kb")
# With no handler, Python would print the driver's own long form of each of our warnings.
logging.getLogger("neo4j.notifications").addHandler(logging.NullHandler())

UNKNOWN_NAMES = {"01N50": "label", "01N51": "relationship", "01N52": "property"}  # by GQL status


def queries(session: Session) -> Table[NamedQuery]:
    """Return the named queries, each with its summary and the defaults of its parameters."""
    return Table(named_queries().values())


def query(
    session: Session,
    query: str,
    parameters: Mapping[str, Any] | None = None,
    /,
    *,
    write: bool = False,
    timeout: float = TIMEOUT,
    **more: Any,
) -> Table[dict[str, Any]]:
    """Run Cypher or a named query, and return a dictionary for each row.

    A label, relationship type or property that the graph has never had is logged as a warning.

    Args:
        query: Cypher, or a named query's name.
        parameters: The query's parameters.
        write: Let the query change the graph.
        timeout: The seconds after which it is stopped.
        **more: Further parameters, as keywords.

    Raises:
        InputError: The query is malformed, or asks for more than is allowed.
    """
    values = {**(parameters or {}), **more}
    if timeout <= 0:
        raise InputError("The time limit must be more than 0 seconds.")
    is_named = re.fullmatch(r"[\w-]*", query)
    if is_named:
        named = _named(query)
        session.require_wordnet()
        query, values = named.text, named.defaults | _bind(session, named, values)
    with session.writing("query") if write else nullcontext():
        statuses, records = session.graph.ask(query, values, timeout=timeout, write=write)
    if not is_named:
        _warn_of_unknown_names(session, statuses)
    return Table(_plain(dict(record.items())) for record in records)


def query_text(session: Session, name: str, /, **parameters: Any) -> str:
    """Return a named query with its parameters filled in, ready to paste into Browser.

    Args:
        name: The query's name.
        **parameters: Values in place of its defaults.

    Raises:
        NotFound: There is no such query.
    """
    named = _named(name)
    return named.inline(_bind(session, named, parameters))


def _warn_of_unknown_names(session: Session, statuses: Iterable[GqlStatusObject]) -> None:
    """To Neo4j a mistyped name is no error: it matches nothing, or is null."""
    unknown = {
        (UNKNOWN_NAMES[status.gql_status], quoted[1])
        for status in statuses
        if status.gql_status in UNKNOWN_NAMES
        and (quoted := re.search("`(.+)`", status.status_description))
    }
    known = session.graph.one("browse/find-names") if unknown else {}
    for kind, name in sorted(unknown):
        spellings = {other.lower(): other for other in known[kind]}
        near = difflib.get_close_matches(name.lower(), spellings, n=1)
        advice = f" Did you mean {spellings[near[0]]}?" if near else ""
        log.warning("The graph has no %s %r.%s", kind, name, advice)


def _bind(session: Session, query: NamedQuery, given: Mapping[str, Any]) -> dict[str, Any]:
    """The given parameters, as the query expects them."""
    if unknown := sorted(given.keys() - query.defaults.keys()):
        takes = ", ".join(query.defaults) or "none"
        raise InputError(f"{query.name} has no parameter {unknown[0]!r}. It takes {takes}.")
    typed = {name: _typed(name, value, query.defaults[name]) for name, value in given.items()}
    if query.name == "path":
        return {name: _end_of_path(session, text) for name, text in typed.items()}
    return {name: _resolve(session, name, value) for name, value in typed.items()}


def _end_of_path(session: Session, text: str) -> str:
    """A synset's name, a word's id if the text gives a part of speech, and else a lemma."""
    if is_synset(text):
        return _resolve(session, "synset", text)
    session.require_whole()
    ids = match_words(session, [text])[text]
    names = map(word_name, ids)
    has_pos = ids and re.search(r"\.[nvasr]$", normalise(text)) and normalise(text) not in names
    return ids[0] if has_pos else _lemma(session, text)


def _resolve(session: Session, parameter: str, value: Any) -> Any:
    """Words and synsets may be written in any way that `show` takes."""
    match parameter:
        case "word":
            return _lemma(session, value)
        case "targets":
            return [word for text in value for word in find_words(session, text)]
        case "synset":
            return synset_name(session, value)
        case "synsets":
            found = match_synsets(session, value)
            return [found.get(text) or find_synset(session, text) for text in value]
    return value


def _lemma(session: Session, text: str) -> str:
    session.require_whole()
    lemma = word_name((match_words(session, [text])[text] or find_words(session, text))[0])
    if lemma != normalise(text):
        log.info("Reading %r as %s, in every part of speech.", text, lemma)
    return lemma


def _named(name: str) -> NamedQuery:
    queries = named_queries()
    if name not in queries:
        near = difflib.get_close_matches(name, queries)
        advice = f"Did you mean {' or '.join(near)}? " if near else ""
        raise NotFound(f"No query is named {name!r}. {advice}`kb query` lists them.")
    return queries[name]


def _typed(name: str, value: Any, default: Any) -> Any:
    """A value of the default's type, where a command line gave it as text."""
    if isinstance(default, str):
        return str(value)
    if isinstance(default, bool) and isinstance(value, str):
        if value.lower() not in ("true", "false"):
            raise InputError(f"{name} cannot be {value!r}. Give true or false.")
        return value.lower() == "true"
    if isinstance(default, list) and not isinstance(value, str):
        return list(map(str, value if isinstance(value, Iterable) else [value]))
    if not isinstance(value, str):
        return value
    try:
        if not isinstance(default, list):
            return _whole(value) if isinstance(default, int) else float(value)
        return list(map(str, json.loads(value))) if value.startswith("[") else value.split(",")
    except ValueError:
        example = json.dumps(2.5 if default is None else default)
        raise InputError(f"{name} cannot be {value!r}. Give a value such as {example}.") from None


def _whole(text: str) -> int:
    if (number := int(text)).bit_length() > 63:  # more than Neo4j holds
        raise ValueError(text)
    return number


def _plain(value: Any) -> Any:
    """A node is its properties, an edge is those and its `type`, and a path lists both in turn."""
    match value:
        case Path():
            steps = zip(value.relationships, value.nodes[1:], strict=True)
            return _plain([value.start_node, *(part for step in steps for part in step)])
        case Relationship():
            return {"type": value.type, **_plain(dict(value))}
        case Node() | dict():
            return {key: _plain(item) for key, item in value.items()}
        case _ if hasattr(value, "iso_format"):  # dates, times and durations
            return value.iso_format()
        case list() | tuple() | bytes():
            return [_plain(item) for item in value]
    return value
