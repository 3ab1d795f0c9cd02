"""The words of a text that augmenting may touch. In doubt a word stays."""

import re
from collections.abc import Sequence

from kb_analytics.doc import Doc, Token
from kb_analytics.senses.texts import SynsetTexts
from kb_loaders.english.function_words import AUXILIARIES, DETERMINERS, FUNCTION_WORDS, word_set
from kb_loaders.english.prose import plain_characters

NEGATIVE = word_set("never hardly scarcely barely seldom rarely nowhere no longer")
COUNTING = (["cardinal"], ["ordinal"])  # the heads of the adjectives that are numbers


def replaceable(doc: Doc, protect: Sequence[re.Pattern[str]]) -> list[Token]:
    plain = plain_characters(doc.text, protect)
    return [
        token
        for token in doc.tokens
        if all(plain[at] or doc.text[at] == " " for span in token.spans for at in range(*span))
        if not _is_fixed(token) and not _may_be_name(token)
    ]


def _is_fixed(token: Token) -> bool:
    """Function words, negations, numbers and units."""
    assert token.sense
    form, snapshot, synset = token.form.lower(), token.snapshot, token.sense.synset
    genus = SynsetTexts(snapshot).genus[synset]
    return (
        len(form) < 3
        or form in FUNCTION_WORDS
        or form in NEGATIVE
        or form.partition(" ")[0] in AUXILIARIES
        or snapshot.lexnames[synset] == "noun.quantity"
        or (genus >= 0 and snapshot.lemmas[genus][:1] in COUNTING)
    )


def _may_be_name(token: Token) -> bool:
    word = token.snapshot.words.find(token.word)
    if token.is_name or (word >= 0 and token.snapshot.capitalised[word]):
        return True
    if token.text.isupper():  # with no capitals to go by, only a determiner rules a name out
        return token.pos == "n" and DETERMINERS.isdisjoint(token.before[-3:])
    if token.form.islower():
        return False
    if token.form[1:] != token.form[1:].lower() or not token.starts_sentence:
        return True
    if token.pos == "n":
        return token.after[:1] not in (["are"], ["were"], ["have"])
    is_called = re.match(r"\s*(?:[,:!]|['’]s|(?:and\s+)?[A-Z])", token.right)
    is_subject = token.precedes_verb or token.tags["name"] > 0.1
    return not token.form.endswith("ly") and bool(is_called or is_subject)
