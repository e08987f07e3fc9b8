"""Respells characters that have no tile of their own: É as E, Œ as OE, and ŀ as l·."""

import re
import unicodedata

# Unicode takes most ligatures apart by itself. It leaves these whole.
_LIGATURES = {"Œ": "OE", "œ": "oe", "Æ": "AE", "æ": "ae", "ẞ": "SS", "ß": "ss", "ς": "σ"}  # noqa: RUF001
_MIDDLE_DOTS = "\u2022\u2027\u2219\u22c5\u0387\u30fb"
_JAMO = re.compile(r"HANGUL (?:CHOSEONG|JUNGSEONG|JONGSEONG|LETTER) (.+)")


def transliterate(character: str, own: frozenset[str], *, drop_accents: bool) -> str:
    """Respell a character using only those in `own`. Return it unchanged if that is impossible."""
    if character in own:
        return character
    if character in _MIDDLE_DOTS and "·" in own:
        return "·"
    if character == "Î" and "İ" in own and drop_accents:  # in Turkish, Î is a dotted İ
        return "İ"
    parts = [
        _LIGATURES.get(part, part) if part not in own else part
        for part in _decompose(character, own)
        if not (drop_accents and unicodedata.combining(part))
    ]
    plain = "".join(_jamo(part, own) for part in parts)
    is_letter = character.isalpha() or unicodedata.combining(character)
    return plain if is_letter and own.issuperset(plain) else character


def _decompose(character: str, own: frozenset[str]) -> str:
    """Decompose a character one step at a time, so that Ǻ stops at Å if Å is a tile."""
    codes = [code for code in unicodedata.decomposition(character).split() if code[0] != "<"]
    if character in own:
        return character
    if not codes:
        return unicodedata.normalize("NFD", character)  # only a Korean syllable changes
    return "".join(_decompose(chr(int(code, 16)), own) for code in codes)


def _jamo(part: str, own: frozenset[str]) -> str:
    """Return the tiles for a Korean letter, whose code point depends on its place in a syllable."""
    named = _JAMO.fullmatch(unicodedata.name(part[0], ""))
    if not named or part in own or "\u1100" not in own:
        return part
    if part == "\u110b":  # at the start of a syllable this letter is silent, and takes no tile
        return ""
    tiles = {unicodedata.name(tile, "").split(" ")[-1]: tile for tile in own}
    names = re.sub(r"SSANG(\w+)", r"\1-\1", named[1]).split("-")
    return "".join(tiles.get(name, part) for name in names)
