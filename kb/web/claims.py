"""Who is reviewing which synset, so that two reviewers do not do the same work."""

import threading
import time
from dataclasses import dataclass
from typing import NamedTuple

LEASE = 300  # seconds


class Reviewer(NamedTuple):
    name: str
    tab: str


@dataclass(frozen=True)
class Claim:
    """`by` holds the synset, and `yours` says if that is the caller. `others` work on it too."""

    by: str
    yours: bool
    others: list[str]


class Claims:
    """A reviewer is at one synset, until they claim another or the lease ends. It is no lock."""

    def __init__(self) -> None:
        # Each one's synset, and until when, in the order in which they came to it.
        self._places: dict[Reviewer, tuple[str, float]] = {}
        self._lock = threading.RLock()

    def claim(self, synset: str, reviewer: Reviewer, *, stay: bool = False) -> Claim:
        """Hold a synset unless another reviewer does. With `stay`, work on it beside them."""
        with self._lock:
            if self.synset_of(reviewer) != synset:
                self.release(reviewer)
            self._places[reviewer] = synset, time.monotonic() + LEASE
            present = [one for one, (at, _) in self._places.items() if at == synset]
            if present[0] != reviewer and not stay:
                self.release(reviewer)
        others = [one.name for one in present if one != reviewer]
        return Claim(present[0].name, present[0] == reviewer, others)

    def synset_of(self, reviewer: Reviewer) -> str | None:
        """Where a reviewer is, once the leases that have ended are forgotten."""
        with self._lock:
            now = time.monotonic()
            self._places = {one: place for one, place in self._places.items() if place[1] > now}
            return self._places[reviewer][0] if reviewer in self._places else None

    def release(self, reviewer: Reviewer) -> None:
        with self._lock:
            self._places.pop(reviewer, None)
