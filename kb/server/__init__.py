"""The private Neo4j that `kb` installs and runs when the user names no server of their own."""

from kb.server.lifecycle import Server

__all__ = ["Server"]
