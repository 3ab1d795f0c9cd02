"""What `status` reports."""

from dataclasses import dataclass

from kb.results.table import Table


@dataclass(frozen=True)
class Source:
    """Something loaded. `status` is `complete`, `loading`, or `interrupted` if a load failed.

    A source is `usable` once any version of it has loaded to the end. It is `outdated` if an
    earlier release loaded less of it than this one would.
    """

    name: str
    kind: str
    version: str | None
    licence: str | None
    status: str
    usable: bool
    outdated: bool = False


@dataclass(frozen=True)
class Computed:
    """A model's proposals or an inventory's clusters.

    `status` is `complete`, `running`, `interrupted`, or `outdated` if the `changed` sources
    were loaded, reloaded or removed since, or the `classifier` has other weights now. `targets` is
    None for the whole vocabulary.
    """

    name: str
    kind: str
    targets: int | None
    status: str
    changed: list[str]


@dataclass(frozen=True)
class Status:
    """A private server that is not `running` is left so, and its contents are not listed."""

    home: str
    running: bool
    uri: str | None
    browser: str | None
    writing: str | None  # the command that holds the lock
    counts: dict[str, int]
    sources: Table[Source]
    computed: Table[Computed]
    fingerprint: str | None = None  # of a bundle, whose folder is then the `home`
