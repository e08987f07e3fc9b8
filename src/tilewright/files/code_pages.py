"""The old code pages that chardet may choose among, for each kind of file.

A few accented names are little evidence, so chardet is right more often with fewer candidates.
"""

from collections.abc import Iterable

CodePages = tuple[str, ...]

WESTERN: CodePages = ("cp1252", "iso8859-1")
CENTRAL: CodePages = ("cp1250", "iso8859-2")
# If cp1252 is the only Latin candidate, chardet takes 1 in 12 short Western texts for non-Latin.
# It seldom does so if cp1254 is a candidate too.
WESTERN_AND_TURKISH: CodePages = (*WESTERN, "cp1254")
# With cp1250 and mac-roman, about one Western sheet in twelve has a letter misread. Without them,
# every Polish, Czech and Mac sheet would. Greek, Hebrew, Arabic and Big5 cost more than they gain.
USUAL: CodePages = (
    *WESTERN_AND_TURKISH,
    *("cp1250", "mac-roman", "cp874", "cp1251", "cp932", "cp949", "gb18030"),
)
OF_BUILT_IN_TILES: CodePages = (*WESTERN_AND_TURKISH, *CENTRAL, "cp1253")
_FAMILIES: tuple[CodePages, ...] = (
    WESTERN,
    CENTRAL,
    ("cp1254",),
    ("cp1257",),
    ("cp1253", "iso8859-7"),
    ("cp1251", "koi8-r"),
    ("cp1255",),
    ("cp1256",),
    ("cp874",),
)


def for_letters(letters: Iterable[str]) -> CodePages:
    """Return the code pages in which a language with these letters is written."""
    text = "".join(letters)
    holding = (pages for pages in _FAMILIES if len(text.encode(pages[0], "ignore")) == len(text))
    return next(holding, USUAL)
