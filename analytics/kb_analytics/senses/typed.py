"""Words as people type and print them, read as the dictionary spells them."""

from collections.abc import Sequence
from functools import lru_cache

from kb_analytics.snapshot import Snapshot
from kb_loaders.english.sentences import TextToken
from kb_loaders.english.spelling import americanised

RAREST = 1.5  # the Zipf frequency below which a spelling is taken for no word


class Respeller:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot, self._zipf = snapshot, snapshot.frequencies.zipf
        self.american = lru_cache(100_000)(self._american)

    def mended(self, text: str, tokens: Sequence[TextToken]) -> list[TextToken]:
        """With a word that a line's end has parted made whole, and a dropped g put back."""
        found: list[TextToken] = []
        for token in tokens:
            if len(found) > 1 and found[-1].form == "-" and found[-1].end < token.start:
                first = found[-2]
                if self._is_one_word(first.form.lower(), token.form.lower()):
                    found[-2:] = [TextToken(first.form + token.form, first.start, token.end)]
                    continue
            if token.form.lower().endswith("in"):
                is_marked = text.startswith(("'", "’"), token.end)
                if self._lacks_g(token.form.lower(), is_marked):
                    token = token._replace(form=token.form + "g")
            found.append(token)
        return found

    def _is_one_word(self, start: str, end: str) -> bool:
        words = self._snapshot.phrases.words([start, end])
        return self._zipf(start + end) >= RAREST and not any("-" in word for word in words)

    def _lacks_g(self, form: str, is_marked: bool) -> bool:
        """As "runnin" does, and not "robin" or "tannin"."""
        lemmas = self._snapshot.lemmatiser.lemmas
        is_participle = any(lemma != f"{form}g" for lemma in lemmas(f"{form}g", "v"))
        if not is_participle or self._zipf(f"{form}g") <= self._zipf(form):
            return False
        return is_marked or not lemmas(form, "n")

    def _american(self, form: str) -> str:
        """A form in American spelling, or itself."""
        other = americanised(form.lower())
        return other if other != form.lower() and self._zipf(other) >= RAREST else form
