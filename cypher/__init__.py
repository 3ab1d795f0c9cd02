"""Every query as a commented .cypher file, with the connection, the schema and the writer."""

from cypher.errors import GraphError, QueryError, Unreachable, WrongDatabase, WrongPassword
from cypher.graph import Address, Graph, Row, Transaction
from cypher.library import text
from cypher.progress import Progress, silent
from cypher.writer import Writer

__all__ = [
    "Address",
    "Graph",
    "GraphError",
    "Progress",
    "QueryError",
    "Row",
    "Transaction",
    "Unreachable",
    "Writer",
    "WrongDatabase",
    "WrongPassword",
    "silent",
    "text",
]
