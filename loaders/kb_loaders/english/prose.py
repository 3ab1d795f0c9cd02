"""Which words of a text are prose, and not part of a placeholder, markup, code or an address."""

import re

# Each may hold spaces. Their lengths are bounded, so that an unclosed one costs little.
_ENCLOSED = re.compile(
    r"""
    (?P<fence>```|~~~).*?(?:(?P=fence)|\Z) | `[^`]{0,2000}`
    | <(?P<tag>code|pre|script|style|kbd|samp|var|tt)\b.*?(?:</(?P=tag)\s*>|\Z)
    | <!--.*?(?:-->|\Z) | <[/!?%]?[^\s<>][^<>]{0,2000}> | <[%?]=?\s[^<>]{0,2000}> | &\#?\w+;
    | \{(?:[^{}]|\{(?:[^{}]|\{[^{}]{0,500}\}){0,500}\}){0,500}\}
    | \[(?:[^\[\]]|\[[^\[\]]{0,500}\]){0,500}\](?:\([^()]{0,500}\))?
    | (?<=[\w%$])\([^()]{0,500}\)                            # open(file), %(count)s, $(date)
    | (?<=\w=)(?:"[^"]{0,500}"|'[^']{0,500}')
    | ["'](?:[a-z]:\\|~?/|\.\.?/)[^"'\n]{0,500}["']          # a path with spaces
    | (?P<sign>\$\$?|%|__)(?=[^\s\d])[^$%\n]{0,200}?(?<=\S)(?P=sign)(?!\w)
    | (?<!\S)--?[a-z][\w-]*[ ][^\s.,;]+                      # a flag and its value
    | ^(?:\$|>>>)[ ][^\n]*
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL | re.MULTILINE,
)
_MASK = "\0"
# Whatever else touches a word, such as a slash, a digit, @ or an accent, makes it no plain one.
_PLAIN = re.compile(
    r"""(?<![^\s\0—–])["'“‘«(*¿¡]{0,4}
    (?P<word>[A-Z]?[a-z]+(?:-[a-z]+)*|[A-Z]+)
    (?:['’]s)?["'”’»)*.,;:!?…]{0,8}(?=[\s\0—–]|\Z)""",
    re.VERBOSE,
)


def plain_characters(text: str) -> bytearray:
    """1 for each character of a plain word, and else 0."""
    masked = _ENCLOSED.sub(lambda match: _MASK * len(match[0]), text)
    plain = bytearray(len(text))
    for match in _PLAIN.finditer(masked):
        start, end = match.span("word")
        # Only a tag or an entity may touch a word: `open(file)` is a call, and `{n}th` one word.
        if text[start - 1 : start] not in (*")]}",) and text[end : end + 1] not in (*"([{",):
            plain[start:end] = b"\1" * (end - start)
    return plain
