"""What can go wrong between us and Neo4j, each with its own advice."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from neo4j.exceptions import Neo4jError

AURA_FREE = (
    "Aura Free holds 200,000 nodes and 400,000 relationships, and WordNet 3.0 alone has 273,000 "
    "and 585,000. Use a larger tier, or unset NEO4J_URI to let kb run its own server."
)


class GraphError(Exception):
    """Neo4j could not do what was asked."""


class Unreachable(GraphError):
    """No server answers, or it went away."""


class WrongPassword(GraphError):
    """The server refused our credentials."""


class WrongDatabase(GraphError):
    """The server or its database is not one that can hold this knowledge base."""


class Halted(GraphError):
    """The server is up, but has shut its database after a fault such as a full disk."""


class Conflict(GraphError):
    """Another transaction got in the way, and the server rolled this one back."""


class LockLost(GraphError):
    """The writer's lock ended before the block that held it."""


class QueryError(GraphError):
    """An analyst's query is malformed, or asks for more than is allowed."""


@contextmanager
def explained(uri: str) -> Iterator[None]:
    """Turn the driver's exceptions into advice."""
    from neo4j import exceptions as driver

    try:
        yield
    except driver.AuthError as error:
        raise WrongPassword(
            f"Neo4j at {uri} refused the user name or password. "
            "Check NEO4J_USERNAME and NEO4J_PASSWORD."
        ) from error
    except driver.UnsupportedServerProduct as error:
        raise WrongDatabase(f"{uri} is not a Neo4j 5.26 or later: {error}") from error
    except driver.Neo4jError as error:
        if error.code == "Neo.ClientError.Database.DatabaseNotFound":
            raise WrongDatabase(f"{error.message} Check NEO4J_DATABASE.") from error
        if is_conflict(error):
            raise Conflict(
                "Another command kept changing the same part of the graph. Run this one again "
                "once that has finished: `kb status` says what is writing."
            ) from error
        if "logical size limit" in (error.message or ""):
            raise GraphError(f"Neo4j at {uri} is full: {error.message} {AURA_FREE}") from error
        if "Memory" in (error.code or ""):
            raise GraphError(
                f"Neo4j at {uri} has too little memory for so much at once: {error.message}. "
                "Ask for less, such as the proposals of a few words, or raise KB_HEAP."
            ) from error
        halted = (error.code or "").endswith(("TransactionStartFailed", "DatabaseUnavailable"))
        raise (Halted if halted else GraphError)(
            f"Neo4j at {uri} failed: {error.message} "
            "Check its free disk space and memory, then run the command again."
        ) from error
    except driver.DriverError as error:
        raise Unreachable(_unreachable(uri, error)) from error
    except UnicodeEncodeError as error:
        raise QueryError(f"{error.object!a} is not UTF-8 text. Give it as UTF-8.") from error
    except ValueError as error:
        if not isinstance(error.__cause__, OSError):  # the driver's word for an unknown host
            raise
        raise Unreachable(_unreachable(uri, error)) from error


def is_conflict(error: "Neo4jError") -> bool:
    """Whether a transaction failed for another's sake, as in a deadlock or an outdated read.

    A halted database and lack of memory are called transient too, but do not pass by themselves.
    """
    code = error.code or ""
    return code.startswith("Neo.TransientError.Transaction.") and "BookmarkTimeout" not in code


def _unreachable(uri: str, error: Exception) -> str:
    if "HTTP" in str(error):
        return (
            f"{uri} answers HTTP, so it is Browser's port. "
            "Set NEO4J_URI to the Bolt port, usually 7687."
        )
    return (
        f"Cannot reach Neo4j at {uri}. Run the command again once it is up. If the server is your "
        "own, check that NEO4J_URI has its Bolt port and not Browser's port, or unset it to let "
        "kb run one."
    )
