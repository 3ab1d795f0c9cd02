"""Where to open Neo4j Browser."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class BrowserLink:
    """An address for a web browser, and what to type there.

    `password` is None for a server of the user's own, whose password they have already.
    """

    url: str
    username: str
    password: str | None = field(repr=False)
