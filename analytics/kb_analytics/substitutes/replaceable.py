"""The words of a text that augmenting may touch. In doubt a word stays."""

from kb_analytics.doc import Doc, Token
from kb_analytics.senses.heads import TAGS
from kb_analytics.senses.texts import SynsetTexts
from kb_loaders.english.function_words import AUXILIARIES, FUNCTION_WORDS, word_set
from kb_loaders.english.prose import plain_characters

NEGATIVE = word_set("never hardly scarcely barely seldom rarely nowhere no longer")
COUNTING = (["cardinal"], ["ordinal"])  # the heads of the adjectives that are numbers
IDIOMATIC = word_set("at by in on under")  # before a bare noun
MAY_BE_NAME = 0.1  # a word that the tagger gives this chance of being a name stays


def replaceable(doc: Doc) -> list[Token]:
    plain = plain_characters(doc.text)
    return [
        token
        for token in doc.tokens
        if all(plain[at] or doc.text[at] == " " for span in token.spans for at in range(*span))
        if not _is_fixed(token) and not _may_be_name(token) and not _is_in_set_phrase(token)
        if len(token.at) > 1 or token.tags[token.pos] > 0.5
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
    has_capital = not token.form.islower() and not token.text.isupper()
    is_plain = not has_capital or (token.starts_sentence and token.form[1:].islower())
    least = MAY_BE_NAME / 2 if token.text.islower() else MAY_BE_NAME  # no capitals to go by
    return not is_plain or token.tags["name"] > least


def _is_in_set_phrase(token: Token) -> bool:
    """Whether it is a noun beside another, or bare after a preposition: error log, by mistake."""
    if token.pos != "n":
        return False
    tags = token.sentence.tags
    beside = [at for at in (token.at[0] - 1, token.at[-1] + 1) if 0 <= at < len(tags)]
    is_bare = not token.tag and not IDIOMATIC.isdisjoint(token.before[-1:])
    return is_bare or bool((tags[beside, TAGS.index("n")] > 0.5).any())
