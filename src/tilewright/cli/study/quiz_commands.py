"""The commands that make cards and ask them."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any, cast

from typer import Argument, Option

from tilewright.cli import options, output
from tilewright.cli.word_results import join_query
from tilewright.errors import InputError, error_source
from tilewright.wording import pluralize

if TYPE_CHECKING:
    from tilewright.site.study.cards import CardsAdded

_CARD_KINDS = "anagrams, anagrams-with-hooks, hooks, stems or valid-or-phony"
CardKind = Annotated[str, Argument(metavar="KIND", help=f"{_CARD_KINDS}.")]
Query = Annotated[
    list[str] | None,
    Argument(metavar="[QUERY]...", help="A search; see `tilewright words syntax`."),
]
SavedList = Annotated[str | None, Option("--list", metavar="NAME", help="A list that you saved.")]
TopStems = Annotated[int | None, Option(metavar="N", help="The most useful stems.")]
StemLength = Annotated[int, Option(metavar="N", help="Of those stems.")]
Order = Annotated[
    str, Option("--sort", metavar="ORDER", help="random, alphabetical, probability or playability.")
]


def quiz(
    kind: Annotated[
        str | None, Argument(metavar="[KIND]", help=f"{_CARD_KINDS}; or recall, or puzzles.")
    ] = None,
    query: Query = None,
    saved_list: SavedList = None,
    top_stems: TopStems = None,
    stem_length: StemLength = 6,
    order: Order = "random",
    seconds: Annotated[int, Option(metavar="S", help="A timer for each question.")] = 0,
    per_answer: Annotated[bool, Option("--per-answer", help="So many for each answer.")] = False,
    flashcards: Annotated[bool, Option("--flashcards", help="Mark yourself.")] = False,
    hide_count: Annotated[bool, Option("--hide-count", help="Do not say how many.")] = False,
    by_date: Annotated[bool, Option("--by-date", help="Do not put box 0 first.")] = False,
    new_cards: Annotated[
        str, Option(metavar="WHICH", help="What becomes a card: missed, all or none.")
    ] = "missed",
    again: Annotated[bool, Option("--again", help="What you missed in your last quiz.")] = False,
    seed: options.Seed = None,
    lexicon: Annotated[str | None, Option(metavar="NAME", help="Not your own list.")] = None,
    player: options.Player = None,
) -> None:
    """Take a quiz: from a search or a list, or else of the cards that are due.

    Type answers, and Enter alone to give up. Every answer is stored, so leave at any time.

    \b
    Examples:
      tilewright study quiz
      tilewright study quiz anagrams "length:7 probability:1-200" --seconds 30
      tilewright study quiz recall "length:3 includes:Z"
      tilewright study quiz stems --top-stems 20
      tilewright study quiz puzzles
    """
    from tilewright.cli.study.terminal_quiz import take
    from tilewright.site.core import word_lists
    from tilewright.site.study.python_api import Study

    with Study(player) as study:
        last = [one.id for one in study.quizzes()][:1] if again else []
        if again and not last:
            raise InputError("you have taken no quiz yet")
        plan: dict[str, Any] = _material(query, saved_list, top_stems, stem_length) | {
            "kind": kind,
            "order": order,
            "seconds": seconds,
            "per_answer": per_answer,
            "flashcards": flashcards,
            "tell_count": not hide_count,
            "missed_first": not by_date,
            "new_cards": new_cards,
            "missed_in": last[0] if last else None,
            "seed": seed,
            "word_list": lexicon and word_lists.named(lexicon).name,
        }
        take(study.quiz(**plan))


def resume(
    quiz: Annotated[str | None, Argument(metavar="[ID]", help="By default, the latest.")] = None,
    remove: Annotated[bool, Option("--remove", help="Delete it instead.")] = False,
    player: options.Player = None,
) -> None:
    """Go on with a quiz, wherever it was begun.

    \b
    Example:
      tilewright study resume
    """
    from tilewright.cli.study.terminal_quiz import take
    from tilewright.site.study import python_api, quizzes

    with python_api.Study(player) as study:
        found = study.resume(quiz)
        if remove:
            quizzes.delete_quiz(study._student, found.id)
            output.say(f"Deleted the quiz {found.title}. Its answers are kept.")
        else:
            take(found)


def add(
    kind: CardKind,
    query: Query = None,
    saved_list: SavedList = None,
    top_stems: TopStems = None,
    stem_length: StemLength = 6,
    order: Order = "probability",
    player: options.Player = None,
    json: options.Json = False,
) -> None:
    """Make cards from a search or a list. They are due at once, in this order.

    \b
    Example:
      tilewright study add anagrams "length:7 probability:1-500"
    """
    from tilewright.site.study.python_api import Study

    asked = _material(query, saved_list, top_stems, stem_length)
    asked |= {"kind": kind, "order": order}
    with Study(player) as study:
        tell_added(study.add(**asked), json)


def set_aside(
    kind: CardKind,
    query: Query = None,
    saved_list: SavedList = None,
    player: options.Player = None,
    json: options.Json = False,
) -> None:
    """Take cards out of the schedule. They keep their history, and `add` brings them back.

    \b
    Example:
      tilewright study set-aside anagrams length:9+
    """
    from tilewright.site.study.python_api import Study

    with Study(player) as study:
        count = study.set_aside(cast(Any, kind), **_material(query, saved_list, None, 6))
    if json:
        output.print_json({"set_aside": count})
    else:
        output.say(f"Set aside {pluralize(count, 'card')}.")


def learn(
    file: Annotated[str, Argument(metavar="FILE", help="A GCG record or saved game.")],
    side: Annotated[str | None, Option(metavar="NAME", help="Who you are in it.")] = None,
    seconds: Annotated[
        float | None, Option(metavar="S", help="A time for each turn, in place of fixed work.")
    ] = None,
    encoding: options.Encoding = None,
    lexicon: options.LexiconName = None,
    known_as: options.KnownAs = None,
    threads: options.Threads = None,
    player: options.Player = None,
    json: options.Json = False,
) -> None:
    """Review a game, and make cards of your missed bingos, phonies and worst turns.

    \b
    Example:
      tilewright study learn final.gcg --side Ada
    """
    from tilewright.cli.review_lexicon import how_to_get_grades, lexicon_resolver
    from tilewright.engine.engine import Engine
    from tilewright.game.game import Game
    from tilewright.reviews.effort import QUICK_WORK, ReviewEffort
    from tilewright.reviews.grading import review_with
    from tilewright.site.study.python_api import Study, find_seat

    effort = ReviewEffort.checked(seconds, None, threads, None, work=QUICK_WORK)
    with lexicon_resolver(lexicon, known_as, may_ask=not json) as with_list:
        game = with_list(Game.read(file, encoding=encoding))
    with Study(player) as study, error_source(file):
        seat = find_seat(game._state.started.players, study.player if side is None else side)
        graded = review_with(game, Engine(lexicon), effort)
        learned = study.learn(graded, seat)
    if graded.doubt:
        advice = how_to_get_grades(game._state.started.lexicon, graded.lexicon)
        output.notice(f"{graded.lexicon} may not be the game's word list. {graded.doubt}. {advice}")
    if json:
        output.print_json(learned.model_dump())
    else:
        output.say(f"{game.players[seat]}: {learned.summary}")
        if learned.missed_bingos or learned.phonies or learned.puzzles:
            output.say(
                "`tilewright study quiz` asks the words, and `study quiz puzzles` the puzzles."
            )


def puzzles(
    count: Annotated[int, Argument(metavar="[N]")] = 10,
    seed: options.Seed = None,
    player: options.Player = None,
    json: options.Json = False,
) -> None:
    """Add positions from self-play in which one move stands out. `quiz puzzles` asks them.

    \b
    Example:
      tilewright study puzzles 20
    """
    from tilewright.site.study.python_api import Study

    with Study(player) as study:
        tell_added(study.add_puzzles(count, seed=seed), json)


def tell_added(added: "CardsAdded", json: bool) -> None:
    if json:
        output.print_json(added.model_dump())
    else:
        output.say_wrapped(added.summary)


def _material(
    query: list[str] | None, saved_list: str | None, top_stems: int | None, stem_length: int
) -> dict[str, Any]:
    return {
        "query": join_query(query) if query else None,
        "saved_list": saved_list,
        "top_stems": top_stems,
        "stem_length": stem_length,
    }


COMMANDS: dict[str, Callable[..., None]] = {
    "quiz": quiz,
    "resume": resume,
    "add": add,
    "set-aside": set_aside,
    "learn": learn,
    "puzzles": puzzles,
}
