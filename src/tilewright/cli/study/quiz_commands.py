"""The `study` commands that run quizzes and make cards."""

from typing import TYPE_CHECKING, Annotated, Any, cast

from typer import Argument, Option, Typer

import tilewright
from tilewright.cli import options, output
from tilewright.cli.word_results import join_query
from tilewright.errors import InputError, error_source
from tilewright.wording import pluralize

if TYPE_CHECKING:
    from tilewright.site.study.schemas import CardsAdded

commands = Typer()
_CARD_KINDS = "anagrams, anagrams-with-hooks, hooks, stems or valid-or-phony"
CardKind = Annotated[str, Argument(metavar="KIND", help=f"{_CARD_KINDS}.")]
Query = Annotated[
    list[str] | None,
    Argument(metavar="[QUERY]...", help="A search; see `tilewright words syntax`."),
]
SavedList = Annotated[str | None, Option("--list", metavar="NAME", help="A list that you saved.")]
TopStems = Annotated[int | None, Option(metavar="N", help="Use the N most useful stems.")]
StemLength = Annotated[int, Option(metavar="N", help="The length of those stems.")]
Order = Annotated[
    str, Option("--sort", metavar="ORDER", help="random, alphabetical, probability or playability.")
]


@commands.command()
def quiz(
    kind: Annotated[
        str | None, Argument(metavar="[KIND]", help=f"{_CARD_KINDS}; or recall, or puzzles.")
    ] = None,
    query: Query = None,
    saved_list: SavedList = None,
    top_stems: TopStems = None,
    stem_length: StemLength = 6,
    order: Order = "random",
    seconds: Annotated[int, Option(metavar="S", help="Seconds allowed for each question.")] = 0,
    per_answer: Annotated[bool, Option("--per-answer", help="Allow --seconds per answer.")] = False,
    flashcards: Annotated[bool, Option("--flashcards", help="Mark your own recall.")] = False,
    hide_count: Annotated[bool, Option("--hide-count", help="Hide the answer count.")] = False,
    by_date: Annotated[bool, Option("--by-date", help="Ask strictly by due date.")] = False,
    new_cards: Annotated[
        str, Option(metavar="WHICH", help="What becomes a card: missed, all or none.")
    ] = "missed",
    again: Annotated[bool, Option("--again", help="Retry the last quiz's misses.")] = False,
    seed: options.Seed = None,
    lexicon: Annotated[str | None, Option(metavar="NAME", help="Use another word list.")] = None,
    player: options.Player = None,
) -> None:
    """Take a quiz on a search or a saved list, or else on the cards that are due.

    Type your answers, or press Enter to give up. Each answer is saved, so you can quit at any time.

    \b
    Examples:
      tilewright study quiz
      tilewright study quiz anagrams "length:7 probability:1-200" --seconds 30
      tilewright study quiz recall "length:3 includes:Z"
      tilewright study quiz stems --top-stems 20
      tilewright study quiz puzzles
    """
    from tilewright.cli.study.terminal_quiz import run_quiz
    from tilewright.site.core import word_lists

    with tilewright.Study(player) as study:
        latest = study.quizzes()[:1] if again else []
        if again and not latest:
            raise InputError("you have not taken a quiz yet")
        started = study.quiz(
            cast(Any, kind),
            join_query(query) if query else None,
            saved_list=saved_list,
            top_stems=top_stems,
            stem_length=stem_length,
            order=order,
            seconds=seconds,
            per_answer=per_answer,
            flashcards=flashcards,
            tell_count=not hide_count,
            missed_first=not by_date,
            new_cards=new_cards,
            missed_in=latest[0].id if latest else None,
            seed=seed,
            word_list=lexicon and word_lists.load_by_name(lexicon).name,
        )
        run_quiz(started)


@commands.command()
def resume(
    quiz: Annotated[str | None, Argument(metavar="[ID]", help="By default, the latest.")] = None,
    remove: Annotated[bool, Option("--remove", help="Delete it instead.")] = False,
    player: options.Player = None,
) -> None:
    """Continue a quiz that you began here or on the site.

    \b
    Example:
      tilewright study resume
    """
    from tilewright.cli.study.terminal_quiz import run_quiz
    from tilewright.site.study import quizzes

    with tilewright.Study(player) as study:
        found = study.resume(quiz)
        if remove:
            quizzes.delete_quiz(study._student, found.id)
            output.say(f"Deleted the quiz {found.title}. Its answers are kept.")
        else:
            run_quiz(found)


@commands.command()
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
    """Make cards from a search or a list. They are due at once, in the --sort order.

    \b
    Example:
      tilewright study add anagrams "length:7 probability:1-500"
    """
    source = {"saved_list": saved_list, "top_stems": top_stems, "stem_length": stem_length}
    search = join_query(query) if query else None
    with tilewright.Study(player) as study:
        _report_added(study.add(cast(Any, kind), search, order=cast(Any, order), **source), json)


@commands.command()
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
    with tilewright.Study(player) as study:
        search = join_query(query) if query else None
        count = study.set_aside(cast(Any, kind), search, saved_list=saved_list)
    output.print_result(json, {"set_aside": count}, f"Set aside {pluralize(count, 'card')}.")


@commands.command()
def learn(
    file: Annotated[str, Argument(metavar="FILE", help="A GCG record or saved game.")],
    side: Annotated[str | None, Option(metavar="NAME", help="Your name in the game.")] = None,
    seconds: Annotated[
        float | None, Option(metavar="S", help="Seconds per turn, instead of fixed work.")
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
    from tilewright.site.study.local_study import find_seat

    effort = ReviewEffort.checked(seconds, None, threads, None, work=QUICK_WORK)
    with lexicon_resolver(lexicon, known_as, may_ask=not json) as with_list:
        game = with_list(Game.read(file, encoding=encoding))
    with tilewright.Study(player) as study, error_source(file):
        seat = find_seat(game._state.started.players, study.player if side is None else side)
        graded = review_with(game, Engine(lexicon), effort)
        learned = study.learn(graded, seat)
    if graded.doubt:
        advice = how_to_get_grades(game._state.started.lexicon, graded.lexicon)
        output.notice(f"{graded.lexicon} may not be the game's word list. {graded.doubt}. {advice}")
    output.print_result(json, learned.model_dump(), f"{game.players[seat]}: {learned.summary}")
    if not json and (learned.missed_bingos or learned.phonies or learned.puzzles):
        output.say("Study them with `tilewright study quiz` and `study quiz puzzles`.")


@commands.command()
def puzzles(
    count: Annotated[int, Argument(metavar="[N]")] = 10,
    seed: options.Seed = None,
    player: options.Player = None,
    json: options.Json = False,
) -> None:
    """Add puzzles from self-play in which one move is clearly best. `quiz puzzles` asks them.

    \b
    Example:
      tilewright study puzzles 20
    """
    with tilewright.Study(player) as study:
        _report_added(study.add_puzzles(count, seed=seed), json)


def _report_added(added: "CardsAdded", json: bool) -> None:
    if json:
        output.print_json(added.model_dump())
    else:
        output.say_wrapped(added.summary)
