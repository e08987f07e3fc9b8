"""Works out what each column of a roster, a rating list or a list of members holds."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from tilewright.names import name_key
from tilewright.sheets.cell_types import column_type
from tilewright.sheets.cells import is_blank, try_parse_int
from tilewright.sheets.layout import SheetLayout, TableKind, heading_key, without_brackets
from tilewright.sheets.sections import parse_section
from tilewright.sheets.sheet import MAX_TITLE_ROWS, Sheet
from tilewright.sheets.split_names import doubt_split_names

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
_ASSOCIATIONS = "naspa|nsa|wespa|absp|coco|wgpo|aspa|csw|collins|nwl|twl|owl|otcwl"
_NUMBER = "no|nr|num|number|id|#"
# Patterns for headings in lower case without spaces. A column takes the first role that matches.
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
    "membership": f"({_ASSOCIATIONS})?(member(ship)?|player)?({_NUMBER})(?<!^no)(?<!^nr)(?<!^#)"
    f"(?<!^num)(?<!^number)|({_ASSOCIATIONS})?membership",
    "body": f"({_ASSOCIATIONS})[0-9]*",  # may head either ratings or membership numbers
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
    """Return the `TableKind` that reads players' names and the given columns, such as "rating"."""
    wanted = {role: x for role, x in ROLES.items() if role in ("name", "given", "surname", *roles)}
    return TableKind("players", wanted, _find_headings, _assign_roles, is_enough, _ADVICE, _EXAMPLE)


def is_enough(layout: SheetLayout) -> bool:
    return "name" in layout.roles or {"given", "surname"} <= set(layout.roles)


@lru_cache(maxsize=2048)
def heading_role(heading: str) -> str:
    """Return what a heading says its column holds, such as "rating", or "" if it is unknown."""
    if re.search(r"\d{3}", heading) and not re.search("(?i)rating|rtg", heading):
        return ""  # "Player, Gary 1710" is a name, not a heading
    for text in (heading, without_brackets(heading)):
        key = heading_key(text)
        if role := next((x for x, form in _HEADINGS.items() if re.fullmatch(form, key)), None):
            return role
    return ""


def _find_headings(sheet: Sheet) -> int:
    """Return the index of the first row under the headings, or 0 if there are no headings."""
    best, best_count = 0, 0
    for start, (_, cells) in enumerate(sheet.rows[:MAX_TITLE_ROWS], 1):
        filled = [cell for cell in cells[:100] if cell]
        roles = set(map(heading_role, filled)) - {""}
        if len(roles) > 1 and roles & {"name", "given", "surname"}:
            return start
        if len(filled) > 1 and _are_divisions(filled) and not best_count:
            best, best_count = start, 1
        if any(re.fullmatch(r"(\D* )?\d{3,4}", x) and not heading_role(x) for x in filled[1:]):
            if best_count > 1 or (best_count and len(sheet.rows[best - 1][1]) > 1):
                break
            continue
        names = roles & {"name", "given", "surname"}
        if (names or ("rating" in roles and len(filled) > 1)) and len(roles) > best_count:
            best, best_count = start, len(roles)
    return best


def _are_divisions(cells: list[str]) -> bool:
    return all((section := parse_section(cell)) and section.division for cell in cells)


def _assign_roles(layout: SheetLayout, wanted: Mapping[str, str]) -> None:
    if not layout.headings:
        return  # a list without headings is read line by line
    found = defaultdict[str, list[int]](list)
    for col, heading in enumerate(layout.headings):
        found[heading_role(heading)].append(col)
    count = _assign_names(layout, found)
    _assign_associations(layout, found)
    for role in [x for x in found if x in wanted and x not in ("name", "given", "surname")]:
        columns = [col for col in found[role] if layout.sample(col)] or found[role][:1]
        if len(found[role]) == count > 1:
            columns = found[role]
        elif len(columns) > 1:
            columns = [_choose_column(layout, role, columns)]
        layout.assign(role, columns)
    if "rating" in wanted and "rating" not in layout.roles and is_enough(layout):
        _guess_rating_column(layout)
    if "given" not in layout.roles:
        doubt_split_names(layout, layout.columns("name")[:1])


def _assign_names(layout: SheetLayout, found: dict[str, list[int]]) -> int:
    """Mark which columns hold names, and return how many players are listed in each row."""
    names = [col for col in found["name"] if column_type(layout.sample(col)) in ("text", "mark")]
    names = names or found["name"][:1]
    given, surnames = found["given"], found["surname"]
    if not (names or given or surnames):
        others = [col for col in found[""] if column_type(layout.sample(col)) == "text"]
        others = [col for col in others if "@" not in layout.sample(col)[0]]
        names = [col for col in others if parse_section(layout.heading(col))]
        if len(names) > 1:  # each division has its own column, and perhaps ratings beside it
            beside = [col + 1 for col in names if not layout.heading(col + 1)]
            found["rating"] += (col for col in beside if _look_like_ratings(layout.sample(col)))
            layout.assign("name", names)
            return len(names)
        names = names or others
        if len(names) > 1 and len(names) != len(found["rating"]):
            layout.doubt(names, "could hold a name, a first name or a surname")
            names = names[:1]
    if len(given) == len(surnames) > 0 and not names:
        parts = {"given": given, "surname": surnames}
    elif len(names) == len(given + surnames) and not _contains(layout, names, given + surnames):
        parts = {"given": given or names, "surname": surnames or names}
    elif len(names) > 1 and len({heading_key(layout.heading(col)) for col in names}) > 1:
        is_across = len(names) == len(found["rating"])
        parts = {"name": names if is_across else [_choose_column(layout, "name", names)]}
    else:
        parts = {"name": names or (given + surnames)[:1]}
    for role, columns in parts.items():
        layout.assign(role, columns)
    return max(map(len, parts.values()))


def _contains(layout: SheetLayout, names: list[int], parts: list[int]) -> bool:
    """Say whether the column `names` has full names, which include the words in column `parts`."""
    if not names:
        return True
    rows = [x for _, x in layout.sheet.rows[layout.start :][:200] if len(x) > max(names + parts)]
    words = [[set(re.findall(r"\w+", name_key(x[col[0]]))) for col in (parts, names)] for x in rows]
    return 2 * sum(part < name for part, name in words) > len(words)


def _assign_associations(layout: SheetLayout, found: dict[str, list[int]]) -> None:
    """Decide from its cells whether a column such as "NASPA" has ratings or membership numbers."""
    has_ratings = any(layout.sample(col) for col in found["rating"])
    for col in found.pop("body", ()):
        cells = [cell for cell in layout.sample(col) if not is_blank(cell)]
        is_list = re.match("csw|collins|nwl|twl|owl|otcwl", heading_key(layout.heading(col)))
        if _look_like_ratings(cells) and (is_list or not has_ratings):
            found["rating"].append(col)
            if heading_key(layout.heading(col)) == "absp":  # its member numbers resemble ratings
                layout.doubt([col], "could hold ratings or membership numbers")
        elif not is_list and column_type(cells) != "mark":
            found["membership"].append(col)


def _guess_rating_column(layout: SheetLayout) -> None:
    """Take an unknown column of rating-like numbers as ratings, and ask the user to confirm."""
    for col, role in enumerate(layout.roles):
        cells = [cell for cell in layout.sample(col) if not is_blank(cell)]
        heading = layout.heading(col)
        is_other = heading_role(heading) or _NOT_A_RATING.search(heading.lower())
        if not (role or is_other) and _look_like_ratings(cells, minimum=400):
            layout.doubt([col], "could be the rating, or something else")
            layout.roles[col] = "rating"
            return


def _look_like_ratings(cells: list[str], minimum: int = 50) -> bool:
    numbers = [try_parse_int(cell.rstrip("*?Pp ")) for cell in cells if cell != "0"]
    fitting = sum(minimum <= (number or 0) < 2800 for number in numbers)
    return fitting > 0.7 * len(numbers) and not any(re.match(r"0\d", cell) for cell in cells)


def _choose_column(layout: SheetLayout, role: str, columns: list[int]) -> int:
    """Choose among columns that could all hold one field, such as the rating.

    An exact heading, such as "Rating", wins. Otherwise the first does, and for a name, rating,
    division or team the user is asked.
    """
    plain = [col for col in columns if heading_key(layout.heading(col)) == heading_key(ROLES[role])]
    if len(plain) != 1 and role in ("name", "rating", "division", "team"):
        layout.doubt(columns, f"could be the {role}")
    return (plain or columns)[0]
