"""The old code pages among which chardet may choose, by what is known of a file."""

from collections.abc import Iterable

CodePages = tuple[str, ...]

WESTERN: CodePages = ("cp1252", "iso8859-1")
CENTRAL: CodePages = ("cp1250", "iso8859-2")
# Beside cp1252 alone, chardet takes about one short Western text in twelve for another script.
# It seldom does so if cp1254 is a candidate too.
BESIDE_OTHER_SCRIPTS: CodePages = (*WESTERN, "cp1254")
# With Central European and Mac code pages too, one short Western text in seven is misread.
# With Greek, Hebrew, Arabic and Big5, about one in fifty is.
USUAL: CodePages = (*BESIDE_OTHER_SCRIPTS, "cp874", "cp1251", "cp932", "cp949", "gb18030")
OF_BUILT_IN_TILES: CodePages = (*BESIDE_OTHER_SCRIPTS, *CENTRAL, "cp1253")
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
    holding = (one for one in _FAMILIES if len(text.encode(one[0], "ignore")) == len(text))
    return next(holding, USUAL)
