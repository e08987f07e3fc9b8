"""The command that explains rule sets."""

from json import dumps
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from tilewright.cli import options, output

if TYPE_CHECKING:
    from tilewright.game.rules import Rules

_CHALLENGES = {
    "void": "none: a play with a word not in the list is refused",
    "single": "single: a failed challenge costs nothing",
    "double": "double: a failed challenge costs the turn",
    "5-a-word": "5 points a word challenged, if all are good",
    "5-once": "5 points once, if all the words are good",
    "10-once": "10 points once, if all the words are good",
    "first-free": "each player's first failed challenge is free; later ones cost the turn",
    "triple": "triple: whoever is wrong loses the game",
}
_EXCHANGES = {
    "counts": "exchanges count",
    "ignored": "exchanges do not count",
    "resets": "an exchange starts the count again",
}


def rules(
    name: Annotated[list[str] | None, Argument(metavar="[NAME|FILE]")] = None,
    toml: Annotated[bool, Option("--toml", help="Print it as a file to edit.")] = False,
    json: options.Json = False,
) -> None:
    """List the rule sets, or explain one.

    \b
    Examples:
      tilewright rules kenya
      tilewright rules uk --toml > club.toml
    """
    from tilewright.game.rule_books import rules_folder
    from tilewright.game.rules import DEFAULT_RULES, Rules

    if not name and not toml:
        listed = _all_rule_sets()
        if json:
            output.print_json({"rules": [{"name": key, "about": one.about} for key, one in listed]})
            return
        rows = (
            (key, one.challenge, one.word_list, one.about.split(". ")[0]) for key, one in listed
        )
        output.print_table(("Name", "Challenge", "Usual list", "About"), rows)
        output.say()
        output.say(f"Your own go in {rules_folder()}, or in any file given to --rules.")
        return
    chosen = Rules.load(" ".join(name or [DEFAULT_RULES]))
    if json:
        output.print_json(chosen.to_table())
    elif toml:
        print(_as_toml(chosen))
    else:
        output.print_table((chosen.name, chosen.about), _in_words(chosen))


def _all_rule_sets() -> "list[tuple[str, Rules]]":
    from tilewright.errors import InputError
    from tilewright.game.rule_books import rule_set_names
    from tilewright.game.rules import Rules

    listed = []
    for name in rule_set_names():
        try:
            listed.append((name, Rules.load(name)))
        except InputError as error:
            output.notice(str(error))
    return listed


def _in_words(rules: "Rules") -> list[tuple[str, str]]:
    challenge = _CHALLENGES[rules.challenge]
    if rules.challenge[0].isdigit():
        added = rules.challenge_points == "added"
        challenge += ", added to the player" if added else ", taken from the challenger"
    clock = (
        f"{rules.minutes} minutes each"
        + f", and {rules.increment} s a turn" * bool(rules.increment)
        + f"; {rules.overtime_penalty} points a started minute over; "
        + f"lost at {rules.overtime_limit} over"
    )
    doubles, stands = rules.going_out == "double", rules.ties == "stand"
    return [
        ("Challenge", challenge),
        ("Usual word list", rules.word_list or "any"),
        (
            "Going out",
            "adds twice the other rack" if doubles else "adds and deducts the other racks",
        ),
        ("Scoreless turns", f"{rules.scoreless_turns} end it; {_EXCHANGES[rules.exchange_in_run]}"),
        ("Exchange", f"needs {rules.exchange_minimum} in the bag"),
        ("Bingo", f"{rules.bingo_bonus} points"),
        ("Ties", "stand" if stands else "go to whoever led before leftover tiles"),
        ("Aim", "to win" if rules.aim == "win" else "the highest total of one's own"),
        ("Clock", clock if rules.minutes else "none"),
        ("Overdrawing", f"the opponent sees the excess and {rules.overdraw_spare} more, and picks"),
        ("Tiles", f"{rules.tiles.name}, {rules.tiles.size}"),
        ("Board", f"{rules.board.name}, {rules.board.width}x{rules.board.height}"),
    ]


def _as_toml(rules: "Rules") -> str:
    """JSON's strings, numbers and lists are TOML's too."""
    from tilewright.tiles.catalogue import layouts, tile_sets

    table = rules.to_table()
    del table["name"]
    if tile_sets().get(rules.tiles.name) == rules.tiles:
        table["tiles"] = rules.tiles.name
    if layouts().get(rules.board.name) == rules.board:
        table["board"] = rules.board.name
    settings = [
        (f"{key}.{inner}", item) if inner else (key, item)
        for key, value in table.items()
        for inner, item in (value.items() if isinstance(value, dict) else [("", value)])
    ]
    return "\n".join(f"{key} = {dumps(value)}" for key, value in settings)
