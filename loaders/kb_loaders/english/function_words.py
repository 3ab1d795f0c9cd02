"""The closed classes: words that hold a sentence together, and have no sense to choose."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


DETERMINERS = word_set("a an the my your his its our their")  # a noun phrase always follows
PREPOSITIONS = word_set("of in at on for to by with from as")
OBJECT_PRONOUNS = word_set("me you him her it us them")
PARTICLES = word_set("about away back down in off on out over up")  # of phrasal verbs
AUXILIARIES = word_set(
    """be am is are was were been being have has had having do does did can could may might must
    shall should will would cannot ought 's 'd 'm 'll 're 've"""
)

# Without their apostrophes, these are spelt as words of WordNet or their plurals.
UNMARKED_CONTRACTIONS = word_set("cant wont hes ill id hell shell shed wed well lets whos whats")

# WordNet leaves these out on purpose, so they are not new words of any open class.
UNLISTED = word_set(
    """the of to for from with into onto upon unto and nor if than that this these those which whose
    whom what whatever whichever whoever when whenever where whereas whereby wherein whether how
    because since unless until till although albeit whilst amid amidst among amongst against during
    toward towards via versus per without beside despite you your yours we our ours they them their
    theirs she her hers him his my its myself yourself himself herself itself ourselves yourselves
    themselves oneself anybody anyone anything everybody everyone everything something would could
    should shall cannot ought"""
)
# It has these as symbols, abbreviations or light adverbs: he is helium, and or is Oregon.
_LISTED = word_set(
    """i me mine he it us who why one someone somebody nobody none nothing or but so yet though
    while not n't no all any both each either neither every another other others some such
    few many much more most less least several very too also just even only there here
    then else about above across after along around before behind below between beyond
    like near through throughout under within off out over up down e.g i.e esp etc"""
)
FUNCTION_WORDS = DETERMINERS | PREPOSITIONS | AUXILIARIES | UNLISTED | _LISTED
