"""Open English WordNet: its editions, and where they are published."""

import re
from contextlib import AbstractContextManager
from pathlib import Path

from kb_loaders.downloads import fetch_unverified
from kb_loaders.errors import ReadError
from kb_loaders.network import Progress

SITE = "https://en-word.net/static/"
# Newest first, as in the wn library's index. From 2025 on, only the + edition has proper nouns.
EDITIONS = ("2025+", "2025", "2024", "2023", "2022", "2021")


def edition(text: str) -> str | None:
    """The edition that `oewn` or `oewn:2024` names, or None if the text is no such name."""
    if not (match := re.fullmatch(r"oewn(?:[:-]?(\d{4})(\+|-plus)?)?", text.lower())):
        return None
    return match[1] + "+" * bool(match[2]) if match[1] else EDITIONS[0]


def fetched(edition: str, cache: Path, progress: Progress) -> AbstractContextManager[Path]:
    """An edition's WN-LMF file, downloaded if need be.

    One that is newer than `EDITIONS` is looked for in the same place.
    """
    if edition < EDITIONS[-1]:
        raise ReadError(f"There is no oewn:{edition}. Give one of {', '.join(EDITIONS)}.")
    path = cache / "oewn" / f"english-wordnet-{edition.replace('+', '-plus')}.xml.gz"
    advice = (
        f"The editions are {', '.join(EDITIONS)}. Try later, or get the file elsewhere and give "
        "its path."
    )
    return fetch_unverified(SITE + path.name, path, progress, advice)
