"""The indefinite article, which goes by the sound that follows it."""

import re

# A capital A is an article only at the start of a sentence: not in "Plan A failed".
ARTICLE = re.compile(
    r"(?:(?<![\w'’.-])(?=a)|(?:^|[.!?:]\s)\W{0,9})(?P<letter>[aA])[nN]?(?P<space>\s+)"
    r"""(?:["'“‘(*_]|<[^<>]*>)*$"""  # quotes and markup are not heard
)
VOWEL_SOUND = re.compile(
    r"(?!e[uw]|onc?e\b|oui|u[bfklrstv][aeiou]|uni(?![dmn])|unanim|ukr|ugan)[aeiou]"
    r"|h(?:eir|onest|ono|our)|8|1[18](?:\d{3})*(?!\d)"
)
# A single letter, capitals, or consonants alone are spelt out: X-ray, mRNA, sms.
LETTERS = re.compile(r"[A-Za-z](?:\b|[A-Z\d])|[b-df-hj-np-tv-xz]+(?![a-zà-ÿ])")
SAID_AS_A_WORD = re.compile(r"[A-Z](?:[AEIOU]|(?<=S)[CMNPTW][AEIOU])[A-Z]{2}|(?:SIM|R[AO]M|LAN)\b")
VOWEL_LETTERS = "aefhilmnorsx"  # their names begin with a vowel


def takes_an(word: str) -> bool:
    """Whether a word or phrase, with its own capitals, begins with a vowel sound."""
    if LETTERS.match(word) and not SAID_AS_A_WORD.match(word):
        return word[0].lower() in VOWEL_LETTERS
    return bool(VOWEL_SOUND.match(word.lower()))


def agreed_article(text: str, start: int, word: str) -> tuple[int, int, str] | None:
    """The place and new form of an "a" or "an" that would not suit a word put in at `start`."""
    searched = text.lower() if text.isupper() and text.isascii() else text
    if article := ARTICLE.search(searched, max(start - 40, 0), start):
        ending = ("N" if text.isupper() else "n") if takes_an(word) else ""
        agreed = text[article.start("letter")] + ending
        place = article.start("letter"), article.start("space")
        if text[slice(*place)].lower() != agreed.lower():
            return *place, agreed
    return None
