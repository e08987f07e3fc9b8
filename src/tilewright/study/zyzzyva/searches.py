"""Translates a search that Zyzzyva saved (.zzs) into Tilewright's search terms, and runs it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from tilewright.errors import InputError, MalformedError, quoted
from tilewright.study.conditions import SearchSources
from tilewright.study.groups import GROUPS
from tilewright.study.index import WordIndex
from tilewright.study.probability import MAX_BLANKS
from tilewright.study.query import MAX_TERMS, SearchTerm, is_term_error
from tilewright.study.search import SearchHits, run_terms
from tilewright.study.zyzzyva.documents import read_number

# These tables map Zyzzyva's names for conditions, old and new, to Tilewright's.
_TEXTS = {
    "Pattern Match": "pattern",
    "Anagram Match": "anagram",
    "Subanagram Match": "subanagram",
    "Takes Prefix": "takes-prefix",
    "Takes Suffix": "takes-suffix",
    "Includes Letters": "includes",
    "Belongs to Group": "group",
    "In Lexicon": "in",
    "In Word List": "words",
    "Part of Speech": "part",
    "Definition": "definition",
    "Must Include": "includes",
    "Must Belong to": "group",
    "Must Be in Word List": "words",
}
_NEGATED_TEXTS = {
    "Does Not Take Prefix": "takes-prefix",
    "Does Not Take Suffix": "takes-suffix",
    "Must Exclude": "includes",
    "Must Not Be in Word List": "words",
}
_RANGES = {
    "Length": "length",
    "Number of Anagrams": "anagrams",
    "Number of Vowels": "vowels",
    "Number of Unique Letters": "unique",
    "Point Value": "points",
    "Probability": "ways",
    "Probability Order": "probability",
    "Limit by Probability Order": "limit-probability",
    "Playability Order": "playability",
    "Limit by Playability Order": "limit-playability",
}
_BOUNDS = {
    "Exact Length": ("length", "{}"),
    "Minimum Length": ("length", "{}+"),
    "Maximum Length": ("length", "<={}"),
    "Exact Anagrams": ("anagrams", "{}"),
    "Minimum Anagrams": ("anagrams", "{}+"),
    "Maximum Anagrams": ("anagrams", "<={}"),
}
_SHARES = ("Consists of", "Must Consist of")
_GROUPS = {label.casefold(): name for name, label in GROUPS.items()}
PLAYABILITY_NOTE = "playability is counted here by self-play, so its order is not Zyzzyva's"


@dataclass(frozen=True)
class ZyzzyvaSearch:
    conditions: dict[SearchTerm, str]  # each with Zyzzyva's name for it
    notes: tuple[str, ...]  # the ways in which the words may differ from Zyzzyva's

    def run(self, index: WordIndex, sources: SearchSources) -> SearchHits:
        terms = list(self.conditions)
        return run_terms(index, sources, terms, lambda x: _naming_condition(self.conditions[x]))

    def __str__(self) -> str:
        """Write the search as it would be typed here, with any long list of words cut short."""
        texts = (f"{str(x)[:60]}..." if len(x.value) > 120 else str(x) for x in self.conditions)
        return " ".join(texts)


def read_search(top: Element) -> ZyzzyvaSearch:
    """Read a saved search, refusing all of it if any condition has no equivalent here."""
    version = read_number(top, "version", 0)
    groups = top.findall("conditions/*")
    has_one_group = len(top) == len(groups) == 1
    if not (has_one_group and groups[0].tag in ("and", "or") and len(groups[0])):
        raise MalformedError("this search is empty or damaged: it has no one list of conditions")
    if groups[0].tag == "or" and len(groups[0]) > 1:
        raise InputError("its conditions are joined by 'or', and here all of a search's must hold")
    if len(groups[0]) > MAX_TERMS:
        raise MalformedError(f"a search has at most {MAX_TERMS} conditions")
    conditions, notes = {}, []
    for element in groups[0]:
        kind = element.get("type", element.tag)
        is_old_limit = version == 0 and kind == "Probability Order"
        with _naming_condition(kind):
            term = _read_term("Limit by Probability Order" if is_old_limit else kind, element)
        conditions[term] = kind
        if is_old_limit:
            notes.append("words that are equally probable go by alphagram, as in later Zyzzyvas")
        if "playability" in term.name:
            notes.append(PLAYABILITY_NOTE)
        if term.name == "group" and term.value.startswith(("type-", "stem-")):
            notes.append("the top stems are those of your word list, and may not be Zyzzyva's")
    return ZyzzyvaSearch(conditions, tuple(dict.fromkeys(notes)))


def _read_term(kind: str, element: Element) -> SearchTerm:
    negated = _is_set(element, "negated")
    if kind in _TEXTS or kind in _NEGATED_TEXTS:
        name, negated = (_TEXTS | _NEGATED_TEXTS)[kind], negated or kind in _NEGATED_TEXTS
        value = _translate_value(name, _read_string(element), negated=negated)
        return SearchTerm(name, value, negated)
    if kind not in (*_RANGES, *_BOUNDS, *_SHARES):
        raise InputError("there is no such condition here")
    if negated:
        raise InputError("Zyzzyva never negates it")
    if kind in _BOUNDS:
        name, form = _BOUNDS[kind]
        return SearchTerm(name, form.format(read_number(element, "number")))
    if kind in _SHARES and "percent" in element.attrib:
        least, most = read_number(element, "percent"), 100
    else:
        least, most = read_number(element, "min"), read_number(element, "max")
    if kind in _SHARES:
        return SearchTerm("consists", f"{_read_string(element)},{least}-{most}")
    name = _RANGES[kind]
    is_order = name.endswith(("probability", "playability"))
    parts = [str(least) if least == most and not is_order else f"{least}-{most}"]
    if is_order and _is_set(element, "bool"):
        parts.append("lax")
    if "Probability" in kind and (blanks := read_number(element, "int", MAX_BLANKS)) != MAX_BLANKS:
        parts.append(f"blanks={blanks}")
    return SearchTerm(name, ",".join(parts))


def _translate_value(name: str, text: str, *, negated: bool) -> str:
    if name in ("pattern", "anagram", "subanagram"):
        return text.replace("@", "*")
    if name == "includes" and negated:  # a repeated letter does not count twice in Zyzzyva
        return "".join(dict.fromkeys(text))
    if name == "words":
        return ",".join(text.split())
    if name == "group":
        if text.casefold() not in _GROUPS:
            raise InputError(f"there is no group called {quoted(text)} here")
        return _GROUPS[text.casefold()]
    return text


def _read_string(element: Element) -> str:
    if not (text := element.get("string", "").strip()):
        raise MalformedError("its string is missing")
    return text


def _is_set(element: Element, attribute: str) -> bool:
    text = element.get(attribute, "0").strip().lower()
    if text not in ("0", "1", "false", "true"):
        raise MalformedError(f"its {attribute} should be true or false, but is {quoted(text)}")
    return text in ("1", "true")


@contextmanager
def _naming_condition(kind: str) -> Iterator[None]:
    """Add Zyzzyva's name for a condition to any error that its value causes."""
    try:
        yield
    except InputError as error:
        if not is_term_error(error):
            raise
        raise InputError(f"the condition {quoted(kind)} cannot be followed: {error}") from None
