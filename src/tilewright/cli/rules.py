"""The command that explains rule sets."""

from typing import Annotated

from typer import Argument, Option

from tilewright.cli import options, output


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
    from tilewright.files.documents import format_toml
    from tilewright.game.rule_descriptions import describe_rules
    from tilewright.game.rule_sets import DEFAULT_RULES, rules_folder
    from tilewright.game.rules import Rules, all_rule_sets
    from tilewright.tiles.catalogue import layouts, tile_sets

    if not name and not toml:
        listed = all_rule_sets().items()
        if json:
            output.print_json({"rules": [{"name": key, "about": x.about} for key, x in listed]})
            return
        rows = ((key, x.challenge, x.word_list, x.about.split(". ")[0]) for key, x in listed)
        output.print_table(("Name", "Challenge", "Usual list", "About"), rows)
        output.say_apart(f"Your own go in {rules_folder()}, or in any file given to --rules.")
        return
    chosen = Rules.load(" ".join(name or [DEFAULT_RULES]))
    table = chosen._to_dict()
    if json:
        output.print_json(table)
    elif toml:
        del table["name"]
        if tile_sets().get(chosen.tiles.name) == chosen.tiles:
            table["tiles"] = chosen.tiles.name
        if layouts().get(chosen.board.name) == chosen.board:
            table["board"] = chosen.board.name
        print(format_toml(table))
    else:
        output.print_table((chosen.name, chosen.about), describe_rules(chosen))
