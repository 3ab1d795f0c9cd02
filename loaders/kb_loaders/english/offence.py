"""Which senses are slurs or obscenities.

WordNet's usage domains mark about sixty synsets, and its definitions as many again. The rest are
found by word. The lists here are model-labelled, and one more comes from glin-profanity.
"""

import re
from collections.abc import Collection
from functools import cache, lru_cache

from kb_loaders.english.function_words import word_set
from kb_loaders.english.tokens import parts

USAGES = frozenset({"obscenity", "ethnic slur", "disparagement"})
_LABEL = re.compile(
    r"""\b(?:offensive|derogatory|disparaging|obscene|vulgar|pejorative|insulting|contemptuous)\)?
        (?:[ ]and[ ]\w+)?[ ](?:terms?|names?|slang|words[ ]for|reference|epithet)\b
    | \([^()]*\b(?:offensive|derogatory|ethnic[ ]slur|vulgar)\b[^()]*\)[ ]\w
    | (?<!one[ ]that[ ]is[ ])\b(?:considered|regarded[ ]as)[ ]
        (?:\w+[ ])?(?:offensive|derogatory)\b(?![ ]to\b)""",
    re.VERBOSE,
)
# Offensive in every sense.
_TABOO = re.compile(
    r"""\w*(?:fuck|cunt)\w* | nigg(?:er\w*|a)
    | (?:bull|horse|dog|chicken|dip)?shit(?!ak|ta|ti[mr])\w*
    | (?:arse|ass)holes? | (?:dumb|smart|half|kick|bad)ass(?:ed)? | arse | piss(?:ed|er|ing)?
    | wank(?:er)? | whor(?:e|ish|ing)\w* | slut\w* | bitch(?:y|iness) | cocksucker | dickhead | twat
    | titty | goddam\w* | crap(?:py|per) | blowjob | negr(?:oid|ess) | dark(?:y|ie|ey)
    | jigaboo | pic\w+ninny | kike | yid | dago | wog | jap | injun | jewess | mongolism
    | mulatto | octoroon | quadroon | polack | retardate""",
    re.VERBOSE,
)
# Offensive for a person or a body. Their other senses are not, but a reader hears the worst.
_TAINTED = word_set(
    """asiatic bitch bollock bollocks boobie boobies booby bugger chink coon crap crippled dick dyke
    esquimau fag faggot fagot gip golliwog gook gyp hottentot mongoloid negro niggard niggardly poof
    pussy redskin retard retarded sambo spic spick squaw tranny tribade"""
)
# Offensive for a person or a body, and not for a donkey or a bird.
_OF_PEOPLE = word_set(
    """abo ass ballock bastard bimbo boob broad canuck chick cock cracker cretin cripple dame fanny
    fatso floozie floozy freak frog gipsy goy gypsy half-wit harlot homo hussy imbecile knocker
    limey midget mongrel moron nance nymphet pansy prick queer redneck savage shylock sissy skirt
    slattern sod sodomist sodomite spastic strumpet tart tit tramp trollop wench whitey"""
)
# Offensive for a people, as a noun or an adjective, and not for a rug or a pencil.
_DATED = word_set("colored coloured eskimo oriental")
_ANCESTRY = re.compile(r"\b(?:race|skin|people|countries)\b")
# Offensive for what is done in bed or in the lavatory.
_COARSE = frozenset(
    {"bang", "blow", "bonk", "crap", "eff", "fart", "farting", "get it on", "get laid", "hand job"}
    | {"hump", "jack off", "jacking off", "jerk off", "jerking off", "queer", "screw", "suck"}
    | {"take a crap"}
)
# The outside list holds every word of sex. These are the standard ones.
_STANDARD = word_set(
    """anus clitoris escort eunuch genitals nipple nude paedophile pedophile penis playboy pubes
    rapist rectum semen sex swinger vagina voyeur vulva xx xxx"""
)
_BODILY = re.compile(r"\b(?:(?:homo)?sexual|masturbation|bowel movement|intestinal gas)\b")


def is_offensive(name: str, lexname: str | None, definition: str, usages: Collection[str]) -> bool:
    """For a word in one synset, with the names of the usage domains that it has there."""
    if not USAGES.isdisjoint(usages) or _is_labelled(definition) or _is_taboo(name):
        return True
    if name in _DATED and (lexname == "noun.person" or _ANCESTRY.search(definition)):
        return True
    if lexname in ("noun.person", "noun.body"):
        return name in _TAINTED or name in _OF_PEOPLE or name in _listed()
    return name in _COARSE and bool(_BODILY.search(definition))


@lru_cache(100_000)
def is_tainted(name: str) -> bool:
    """Whether a word or phrase may offend whichever sense is meant, even if WordNet lacks it."""
    return _is_taboo(name) or not _TAINTED.isdisjoint(parts(name))


def _is_taboo(name: str) -> bool:
    return any(map(_TABOO.fullmatch, parts(name)))


@lru_cache(1)  # a synset's members come together
def _is_labelled(definition: str) -> bool:
    return bool(_LABEL.search(definition))


@cache
def _listed() -> frozenset[str]:
    from glin_profanity import Filter

    return frozenset(Filter({"languages": ["english"]}).words) - _STANDARD
