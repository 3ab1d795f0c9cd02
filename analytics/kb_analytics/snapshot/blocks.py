"""The pairs of words that users have barred from standing for each other."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from kb_analytics.caching import cached_property
from kb_loaders.english.morphology import Lemmatiser
from kb_loaders.english.spelling import normalise, skeleton


@dataclass(frozen=True)
class Block:
    """`other` is never put for `word`. Unless it is `one_way`, nor is `word` for `other`.

    `at` is a UTC time.
    """

    word: str
    other: str
    one_way: bool
    by: str
    at: str
    note: str | None


class Blocks:
    """A block holds for every inflection and spelling of its words, and in every sense."""

    def __init__(self, blocks: Iterable[Block], lemmatiser: Lemmatiser) -> None:
        self.all, self._lemmatiser = list(blocks), lemmatiser
        self._stems = lru_cache(100_000)(self._stems_of)

    def bars(self, word: str, other: str) -> bool:
        """Whether `other` must not be put for `word`. Each is a lemma or a form."""
        return bool(self.all and self.barring(word, other))

    def barring(self, word: str, other: str) -> set[Block]:
        """The blocks that keep `other` from being put for `word`."""
        known = [self._by_stems[stem] for stem in self._stems(word) if stem in self._by_stems]
        return {b for some in known for stem in self._stems(other) for b in some.get(stem, ())}

    @cached_property
    def _by_stems(self) -> dict[str, dict[str, list[Block]]]:
        found: dict[str, dict[str, list[Block]]] = defaultdict(lambda: defaultdict(list))
        for block in self.all:
            for word, other in product(self._stems(block.word), self._stems(block.other)):
                found[word][other].append(block)
                if not block.one_way:
                    found[other][word].append(block)
        return dict(found)

    def _stems_of(self, text: str) -> set[str]:
        """The skeletons of all the lemmas that a text may be a form of."""
        form, lemmatiser = normalise(text), self._lemmatiser
        # A user's noun or verb need not be a known one. But "runner" is no comparative.
        lemmas = [*lemmatiser.guesses(form, "n"), *lemmatiser.guesses(form, "v")]
        return set(map(skeleton, [*lemmas, *lemmatiser.lemmas(form, "a")]))
