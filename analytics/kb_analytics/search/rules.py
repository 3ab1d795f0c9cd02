"""A search for a word also finds a term, where both are likely to mean the same."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from more_itertools import map_reduce

from kb_analytics.offensive import is_offensive_word, offends_in, offensive_senses
from kb_analytics.search.documents import Documents
from kb_analytics.search.priors import Priors, Shares, normalised
from kb_analytics.search.spellings import Spellings, is_searchable, tokens
from kb_analytics.search.synonyms import UNLISTED, Link, Synonyms
from kb_analytics.snapshot import NewSense, Sense
from kb_analytics.snapshot.new_senses import MODERN
from kb_loaders.english.ids import PARTS_OF_SPEECH, pos_of, word_name
from kb_loaders.english.offence import is_tainted
from kb_loaders.english.spelling import unaccented

USUAL = 0.6  # the least probability of the sense for each word, with no documents to go by
LONGEST_SYMBOL = 2  # letters, as in `Fe`
# With documents:
RARE_FIELD = 0.5  # times as common as in general text
LEAST_SCORE = 0.45
QUERY_SHARE = 0.55  # the least probability that a search among them means the term's sense
ORDINARY_ODDS = 3  # how much likelier that is for a word that is listed as ordinary in the sense
MUTUAL_ODDS = 8  # and for one whose own list has the term too
UNLIKELY_ODDS = 0.2  # and for one that is not so listed, if it has the sense but rarely
RARE_SENSE = 0.15  # of its uses
UNCOMMON = 0.25  # of a term's uses in general text
FLATTENING = 0.7  # the power that evens out usual shares, as they are of other text


class Rule(NamedTuple):
    """`score` is the probability that both mean `sense`. Another form of the term has none."""

    query: str
    term: str
    sense: Sense | None
    score: float
    is_offensive: bool


@dataclass(frozen=True)
class RuleMaker:
    synonyms: Synonyms
    priors: Priors
    spellings: Spellings
    documents: Documents | None
    first_senses: int  # so many of each word's count as likely, whatever their probability
    offensive: bool  # whether slurs and obscenities are allowed

    def rules(self, terms: Mapping[str, Shares]) -> list[Rule]:
        """In order of query and term. `terms` has what each term of the index may mean."""
        best: dict[tuple[str, str], Rule] = {}
        for term in filter(is_searchable, terms):
            shares = terms[term]
            for rule in (*self._other_forms(term, shares), *self._leading_to(term, shares)):
                rival = best.get(rule[:2])
                if (not rival or rule.score > rival.score) and self._is_allowed(rule):
                    best[rule[:2]] = rule
        return [best[pair] for pair in sorted(best)]

    def _is_allowed(self, rule: Rule) -> bool:
        query, term = tokens(rule.query), tokens(rule.term)
        is_found_anyway = f" {' '.join(query)} " in f" {' '.join(term)} "
        return (
            is_searchable(rule.query)
            and not is_found_anyway
            and (self.offensive or not rule.is_offensive)
            and not self.synonyms.overlay.blocks.bars(rule.query, rule.term)
        )

    def _other_forms(self, term: str, shares: Shares) -> Iterator[Rule]:
        """From a term's other spellings, and from the other number of a noun."""
        words = self.priors.words(term) or self.priors.words(term.replace("-", " "))
        nouns = [word for word in words if pos_of(word) == "n"]
        queries = self.spellings.others(term) if nouns else [unaccented(term)]
        for noun in nouns:
            if sum(share for sense, share in shares.items() if sense.word == noun) >= USUAL:
                queries += self.spellings.inflected(noun)
        is_offensive = any(is_offensive_word(self.synonyms.snapshot, word) for word in words)
        return (Rule(q, term, None, 1.0, is_offensive or is_tainted(term)) for q in queries)

    def _leading_to(self, term: str, shares: Shares) -> Iterator[Rule]:
        for word in dict.fromkeys(sense.word for sense in shares):
            links = filter(self._is_worth_trying, self.synonyms.links(word))
            for some in map_reduce(links, lambda link: link.query.word).values():
                yield from self._rules_of_pair(term, shares, some)

    def _is_worth_trying(self, link: Link) -> bool:
        name = word_name(link.query.word)
        if link.is_accepted:
            return True
        # A team types its own terms, however rare they are elsewhere.
        is_own_term = any(new.source != MODERN for new in self._new_senses(link))
        if name == word_name(link.term.word) or not (is_own_term or self.spellings.is_typed(name)):
            return False
        if len(name) <= LONGEST_SYMBOL and not link.is_ordinary:
            return False
        # Nobody searches a shop with a verb, and what looks like one there seldom is: `leaves`.
        is_rare = self.documents and self.documents.weights[link.term.synset] < RARE_FIELD
        return not is_rare or pos_of(link.term.word) == "n"

    def _rules_of_pair(self, term: str, shares: Shares, links: Sequence[Link]) -> Iterator[Rule]:
        """`links` are all those from one word to another. Its senses may differ very little."""
        of_term = _probability({link.term for link in links}, shares, links)
        if self.documents:
            is_likely = of_term >= LEAST_SCORE and self._is_safe(term, links)
        else:
            is_first = any(self._is_first(link.term) for link in links)
            is_likely = of_term >= USUAL or is_first or self.synonyms.is_loose
        if not is_likely:
            return
        best, asked = max(links, key=lambda k: shares.get(k.term, 0)), {k.query for k in links}
        word, is_offensive = best.query.word, any(map(self._offends, links))
        least = max(QUERY_SHARE, LEAST_SCORE / of_term) if self.documents else USUAL
        if any(map(self._is_first, asked)):
            least = 0
        for form in self._forms(word, term, best.term.word):
            # The lemmatiser misses a plural within a phrase, as in `slips of the pen`.
            known = form if word in self.priors.words(form) else word_name(word)
            of_query = _probability(asked, self._asked(known, links), links)
            if of_query >= least:
                others = self.spellings.others(form) if pos_of(word) == "n" else ()
                for query in (form, *others):
                    yield Rule(query, term, best.term, of_query * of_term, is_offensive)

    def _is_safe(self, term: str, links: Sequence[Link]) -> bool:
        """The model errs on a term's rarer senses, so a rule for one needs both words' lists."""
        usual = _probability({link.term for link in links}, self.priors.of_form(term), links)
        is_mutual = len({link.is_ordinary for link in links}) == 2
        return usual >= UNCOMMON or is_mutual or self.synonyms.is_loose or " " in term

    def _is_first(self, sense: Sense) -> bool:
        return UNLISTED < sense.rank <= self.first_senses

    def _asked(self, form: str, links: Sequence[Link]) -> Shares:
        """What a search for a form means."""
        usual = self.priors.of_form(form)
        if not self.documents:
            return usual
        odds: dict[Sense, float] = {k.query: ORDINARY_ODDS for k in links if k.is_ordinary}
        odds |= {k.query: MUTUAL_ODDS for k in links if not k.is_ordinary and k.query in odds}
        rare = (k.query for k in links if usual.get(k.query, 1) < RARE_SENSE)
        odds = dict.fromkeys(rare, UNLIKELY_ODDS) | odds
        weights = self.documents.weights
        masses = {
            sense: share**FLATTENING * weights.item(sense.synset) * odds.get(sense, 1)
            for sense, share in usual.items()
        }
        # Where the documents have the word themselves, a search is as likely to mean theirs.
        theirs = self.documents.terms.get(form, {})
        return normalised({s: p + theirs.get(s, 0) for s, p in normalised(masses).items()})

    def _forms(self, query: str, term: str, word: str) -> list[str]:
        """A query word's forms. In documents a verb leads only to a term of the same inflection."""
        forms = self.spellings.inflected(query)
        if not self.documents or pos_of(query) == "n":
            return forms
        return [form for form in forms if _inflection(form, query) == _inflection(term, word)]

    def _new_senses(self, link: Link) -> list[NewSense]:
        senses = self.synonyms.overlay.new_senses
        return [senses[sense.new] for sense in (link.query, link.term) if sense.new >= 0]

    def _offends(self, link: Link) -> bool:
        snapshot = self.synonyms.snapshot
        if any(new.is_offensive for new in self._new_senses(link)):
            return True
        for sense in link.query, link.term:
            if is_tainted(word_name(sense.word)) or offends_in(snapshot, sense.word, sense.synset):
                return True
        if self.documents or self.offensive or link.is_accepted:
            return False
        # With no documents to show what a term means, one with any offensive sense is not safe.
        name = word_name(link.term.word)
        return any(offensive_senses(snapshot, f"{name}.{pos}") for pos in PARTS_OF_SPEECH)


def _probability(senses: set[Sense], shares: Shares, links: Sequence[Link]) -> float:
    """That one of some senses is meant. A reviewer's word has the one that it was accepted in."""
    accepted = {s for link in links if link.is_accepted for s in link[:2] if s.key is None}
    if any(sense in shares for sense in accepted & senses):
        return 1.0
    return min(sum(shares.get(sense, 0) for sense in senses), 1)


def _inflection(form: str, word: str) -> str:
    """The ending that tells a form from its lemma. All irregular ones count as `ed`."""
    if form == word_name(word):
        return ""
    head = form.split()[0]
    return next((ending for ending in ("ing", "s") if head.endswith(ending)), "ed")
