"""The command that explains rule sets."""

from typing import Annotated

from typer import Argument, Option

from tilewright.cli import options, output
from tilewright.files.documents import format_toml
from tilewright.game.rule_descriptions import describe_rules
from tilewright.game.rule_sets import DEFAULT_RULES, rules_folder
from tilewright.game.rules import Rules, all_rule_sets
from tilewright.tiles.catalogue import layouts, tile_sets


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
    if not name and not toml:
        listed = list(all_rule_sets().items())
        if json:
            output.print_json(
                {"rules": [{"name": key, "about": found.about} for key, found in listed]}
            )
            return
        rows = (
            (key, found.challenge, found.word_list, found.about.split(". ")[0])
            for key, found in listed
        )
        output.print_table(("Name", "Challenge", "Usual list", "About"), rows)
        output.say()
        output.say(f"Your own go in {rules_folder()}, or in any file given to --rules.")
        return
    chosen = Rules.load(" ".join(name or [DEFAULT_RULES]))
    if json:
        output.print_json(chosen._to_dict())
    elif toml:
        print(_as_toml(chosen))
    else:
        output.print_table((chosen.name, chosen.about), describe_rules(chosen))


def _as_toml(rules: Rules) -> str:

    table = rules._to_dict()
    del table["name"]
    if tile_sets().get(rules.tiles.name) == rules.tiles:
        table["tiles"] = rules.tiles.name
    if layouts().get(rules.board.name) == rules.board:
        table["board"] = rules.board.name
    return format_toml(table)
