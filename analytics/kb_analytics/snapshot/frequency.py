"""How common a form is in English. It is wordfreq's list, which is slow to load, as a table."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from kb_analytics.snapshot.columns import Index
from kb_analytics.sparse import Floats
from kb_loaders.english.tokens import parts

UNSEEN = 1e-9
SMOOTHING = 3e-4  # a token with this share counts half


@dataclass(frozen=True, eq=False)
class Frequencies:
    forms: Index
    shares: Floats  # of each form, and last that of any other

    @classmethod
    def of_wordfreq(cls) -> Self:
        import wordfreq

        shares = wordfreq.get_frequency_dict("en")
        return cls(Index.of(shares), np.array([*shares.values(), UNSEEN], np.float32))

    def of_forms(self, forms: Iterable[str]) -> Floats:
        """Zipf values: log10 of the uses in a billion words. A phrase has 0."""
        return np.log10(self.shares[self.forms.positions(forms)]) + 9

    def zipf(self, text: str) -> float:
        """Of a word, or of a phrase, which is taken to be a little rarer than its rarest word."""
        shares = [self.shares.item(self.forms.find(part)) for part in parts(text)]
        return round(9 - np.log10(sum(1 / share for share in shares)).item(), 2)

    def sif_weights(self, tokens: Iterable[str]) -> Floats:
        """a / (a + p(token)), which mutes function words (Arora et al. 2017)."""
        return SMOOTHING / (SMOOTHING + self.shares[self.forms.positions(tokens)])
