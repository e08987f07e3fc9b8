"""Works out what each column of a roster, a rating list or a list of members holds."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from tilewright.names import name_key
from tilewright.sheets.cells import is_blank, maybe_whole
from tilewright.sheets.content import content_of
from tilewright.sheets.half_names import doubt_half_names
from tilewright.sheets.layout import MOST_TITLE_ROWS, Layout, TableKind, heading_key
from tilewright.sheets.sections import section_of
from tilewright.sheets.sheet import Sheet

ROLES = {
    "name": "Name",
    "given": "First name",
    "surname": "Surname",
    "rating": "Rating",
    "games": "Career games",
    "membership": "Membership",
    "team": "Team",
    "band": "Class",
    "division": "Division",
    "board": "Fixed board",
    "deviation": "Deviation",
    "event": "Event",
    "played": "Last played",
    "aliases": "Also known as",
}
_BODIES = "naspa|nsa|wespa|absp|coco|wgpo|aspa|csw|collins|nwl|twl|owl|otcwl"
_NUMBER = "no|nr|num|number|id|#"
# By headings in lower case without spaces. A column takes the first role that it fits.
_HEADINGS = {
    "name": "(your|full|players?|entrants?|members?|competitors?)*names?(of(player|entrant))?"
    "|(player|entrant|competitor|participant|member)s?|nom|naam|nombre|whatisyour(full)?name",
    "given": "(players?)?(first(name)?|(given|christian)(name)?s?|forenames?|fname)"
    "|vorname|voornaam|prenom",
    "surname": "(players?)?(last(name)?|surname|family(name)?|lname)"
    "|nachname|achternaam|apellidos?",
    "deviation": "(rating|new)?(deviation|dev)|rd",
    "rating": "(?!.*(change|diff|gain|date|perf|peak|rank|games|system|list|status|type))"
    "(.*(rating|rtg).*|(old|new|current)?(rat|elo|grade|cote))",
    "games": "(career|life|lifetime|total|rated)?games(played)?|lifeg|career",
    "membership": f"({_BODIES})?(member(ship)?|player)?({_NUMBER})(?<!^no)(?<!^nr)(?<!^#)"
    f"(?<!^num)(?<!^number)|({_BODIES})?membership",
    "body": f"({_BODIES})[0-9]*",  # an association or a word list, which may head either
    "team": "team(name)?",
    "band": "class",
    "division": "(which)?(div(ision)?|section)|flight",
    "board": "fixed(board|table)",
    "event": "event|tournament",
    "played": "lastplayed",
    "aliases": "alsoknownas|aka|alias(es)?",
}
_NOT_A_RATING = re.compile(
    "score|total|spread|points|year|born|birth|fee|paid|amount|phone|zip|code|room|high|average"
)
_EXAMPLE = "name=A,rating=B"
_ADVICE = "A list of players needs headings such as Name and Rating"


def players_kind(*roles: str) -> TableKind:
    """Describe a list of players, for a reader that can use these roles besides their names."""
    wanted = {role: x for role, x in ROLES.items() if role in ("name", "given", "surname", *roles)}
    return TableKind("players", wanted, _find_headings, _assign_roles, is_enough, _ADVICE, _EXAMPLE)


def is_enough(layout: Layout) -> bool:
    return "name" in layout.roles or {"given", "surname"} <= set(layout.roles)


@lru_cache(maxsize=2048)
def heading_role(heading: str) -> str:
    if re.search(r"\d{3}", heading) and not re.search("(?i)rating|rtg", heading):
        return ""  # "Player, Gary 1710" is a player
    for text in (heading, re.sub(r"[(\[].*", "", heading[:80])):
        key = heading_key(text)
        if role := next((x for x, form in _HEADINGS.items() if re.fullmatch(form, key)), None):
            return role
    return ""


def _find_headings(sheet: Sheet) -> int:
    """Find the row with the most known headings, among those above the first that has a number."""
    best, most = 0, 0
    for at, (_, cells) in enumerate(sheet.rows[:MOST_TITLE_ROWS], 1):
        filled = [cell for cell in cells[:100] if cell]
        roles = set(map(heading_role, filled)) - {""}
        if len(roles) > 1 and roles & {"name", "given", "surname"}:
            return at
        if len(filled) > 1 and _are_divisions(filled) and not most:
            best, most = at, 1
        if any(re.fullmatch(r"(\D* )?\d{3,4}", x) and not heading_role(x) for x in filled[1:]):
            if most > 1 or (most and len(sheet.rows[best - 1][1]) > 1):
                break
            continue
        names = roles & {"name", "given", "surname"}
        if (names or ("rating" in roles and len(filled) > 1)) and len(roles) > most:
            best, most = at, len(roles)
    return best


def _are_divisions(cells: list[str]) -> bool:
    return all((section := section_of(cell)) and section.division for cell in cells)


def _assign_roles(layout: Layout, wanted: Mapping[str, str]) -> None:
    found = defaultdict[str, list[int]](list)
    for at, heading in enumerate(layout.headings):
        found[heading_role(heading)].append(at)
    if not layout.headings:
        return  # such lines are read one by one
    count = _place_names(layout, found)
    _place_bodies(layout, found)
    for role in [x for x in found if x in wanted and x not in ("name", "given", "surname")]:
        columns = [at for at in found[role] if layout.sample(at)] or found[role][:1]
        if len(found[role]) == count > 1:
            columns = found[role]
        elif len(columns) > 1:
            columns = [_the_one(layout, role, columns)]
        for at in columns:
            layout.roles[at] = role
    if "rating" in wanted and "rating" not in layout.roles and is_enough(layout):
        _look_for_ratings(layout)
    if "given" not in layout.roles:
        doubt_half_names(layout, layout.columns("name")[:1], "surname")


def _place_names(layout: Layout, found: dict[str, list[int]]) -> int:
    """Assign the columns of names, and return how many players there are across a row."""
    names = [at for at in found["name"] if content_of(layout.sample(at)) in ("text", "mark")]
    names = names or found["name"][:1]
    given, surnames = found["given"], found["surname"]
    if not (names or given or surnames):
        others = [at for at in found[""] if content_of(layout.sample(at)) == "text"]
        others = [at for at in others if "@" not in layout.sample(at)[0]]
        names = [at for at in others if section_of(layout.heading(at))]
        if len(names) > 1:  # each division has its own column, and perhaps ratings beside it
            beside = [at + 1 for at in names if not layout.heading(at + 1)]
            found["rating"] += (at for at in beside if _look_like_ratings(layout.sample(at)))
            for at in names:
                layout.roles[at] = "name"
            return len(names)
        names = names or others
        if len(names) > 1 and len(names) != len(found["rating"]):
            layout.doubt(names, "could hold a name, a first name or a surname")
            names = names[:1]
    if len(given) == len(surnames) > 0 and not names:
        parts = {"given": given, "surname": surnames}
    elif len(names) == len(given + surnames) and not _includes(layout, names, given + surnames):
        parts = {"given": given or names, "surname": surnames or names}
    elif len(names) > 1 and len({heading_key(layout.heading(at)) for at in names}) > 1:
        is_across = len(names) == len(found["rating"])
        parts = {"name": names if is_across else [_the_one(layout, "name", names)]}
    else:
        parts = {"name": names or (given + surnames)[:1]}
    for role, columns in parts.items():
        for at in columns:
            layout.roles[at] = role
    return max(map(len, parts.values()))


def _includes(layout: Layout, names: list[int], parts: list[int]) -> bool:
    """Say whether a column of names has in it already what a first name or surname column has."""
    if not names:
        return True
    rows = [x for _, x in layout.sheet.rows[layout.start :][:200] if len(x) > max(names + parts)]
    words = [[set(re.findall(r"\w+", name_key(x[at[0]]))) for at in (parts, names)] for x in rows]
    return 2 * sum(part < name for part, name in words) > len(words)


def _place_bodies(layout: Layout, found: dict[str, list[int]]) -> None:
    """Tell by its cells whether a column headed NASPA, say, holds ratings or membership numbers."""
    has_ratings = any(layout.sample(at) for at in found["rating"])
    for at in found.pop("body", ()):
        cells = [cell for cell in layout.sample(at) if not is_blank(cell)]
        is_list = re.match("csw|collins|nwl|twl|owl|otcwl", heading_key(layout.heading(at)))
        if _look_like_ratings(cells) and (is_list or not has_ratings):
            found["rating"].append(at)
            if heading_key(layout.heading(at)) == "absp":  # whose members have numbers of this size
                cause = "could hold ratings or membership numbers"
                layout.doubt([at], cause)
        elif not is_list and content_of(cells) != "mark":
            found["membership"].append(at)


def _look_for_ratings(layout: Layout) -> None:
    """Ask about a column of rating-like numbers under a heading that is not known."""
    for at, role in enumerate(layout.roles):
        cells = [cell for cell in layout.sample(at) if not is_blank(cell)]
        is_other = heading_role(layout.heading(at)) or _NOT_A_RATING.search(
            layout.heading(at).lower()
        )
        if not (role or is_other) and _look_like_ratings(cells, least=400):
            layout.doubt([at], "could be the rating, or something else")
            layout.roles[at] = "rating"
            return


def _look_like_ratings(cells: list[str], least: int = 50) -> bool:
    numbers = [maybe_whole(cell.rstrip("*?Pp ")) for cell in cells if cell != "0"]
    fitting = sum(least <= (number or 0) < 2800 for number in numbers)
    return fitting > 0.7 * len(numbers) and not any(re.match(r"0\d", cell) for cell in cells)


def _the_one(layout: Layout, role: str, columns: list[int]) -> int:
    """Choose the column whose heading is just the role's name, or else doubt the first."""
    plain = [at for at in columns if heading_key(layout.heading(at)) == heading_key(ROLES[role])]
    if len(plain) != 1 and role in ("name", "rating", "division", "team"):
        layout.doubt(columns, f"could be the {role}")
    return (plain or columns)[0]
