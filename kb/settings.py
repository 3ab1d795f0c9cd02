"""Where a knowledge base lives."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import platformdirs

Location = str | os.PathLike[str]


@dataclass(frozen=True)
class Settings:
    home: Path
    cache: Path
    uri: str | None = None
    username: str = "neo4j"
    password: str | None = field(default=None, repr=False)
    database: str = "neo4j"
    bundle: Path | None = None  # in place of the home and its server

    @property
    def vectors(self) -> Path:
        """Holds a folder for each set of vectors."""
        return (self.bundle or self.home) / "vectors"

    @property
    def lists(self) -> Path:
        """Holds a folder for each thesaurus, and each source of translations."""
        return self.home / "lists"

    def word_lists(self, name: str, checksum: str) -> Path:
        return self.lists / name / f"{checksum}.tsv.gz"

    @property
    def placing(self) -> Path:
        """Holds a folder for each glossary whose load is unfinished, with the places so far."""
        return self.home / "placing"

    @property
    def encoder(self) -> Path:
        """Holds the sentence encoder's files."""
        return self.home / "encoder"

    @property
    def derived(self) -> Path:
        """Holds the snapshot, which can be made again from the graph."""
        return self.home / "derived"

    @classmethod
    def from_environment(cls) -> Self:
        get = os.environ.get
        return cls(
            home=absolute(get("KB_HOME") or platformdirs.user_data_path("kb", appauthor=False)),
            cache=absolute(get("KB_CACHE") or platformdirs.user_cache_path("kb", appauthor=False)),
            uri=get("NEO4J_URI") or None,
            username=get("NEO4J_USERNAME") or "neo4j",
            password=get("NEO4J_PASSWORD") or None,
            database=get("NEO4J_DATABASE") or "neo4j",
            bundle=absolute(bundle) if (bundle := get("KB_BUNDLE")) else None,
        )


def absolute(path: Location) -> Path:
    return Path(path).expanduser().absolute()
