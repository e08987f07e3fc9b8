"""The limits of an event, and the checks that it must pass after every action."""

from collections import Counter
from collections.abc import Iterable

from tilewright.errors import IllegalError, MalformedError, quoted
from tilewright.files.documents import check_range
from tilewright.files.text import printable, tidy
from tilewright.names import name_key
from tilewright.rating.systems import get_system
from tilewright.tournament.event import Action, Event
from tilewright.tournament.models import Division, Entity, EventGame, EventPlayer, EventSettings

MAX_PLAYERS, MAX_ROUNDS, MAX_DIVISIONS, MAX_PRIZES = 10_000, 200, 50, 500
MAX_PLAYER_ROUNDS = 500_000
MAX_LAG = 3
MIN_SCORE, MAX_SCORE = -2000, 9999
_MAX_RATING = 999_999_999  # other programs' files use the field for all sorts of numbers


def check_action(event: Event, action: Action) -> None:
    """Check what an action changed. `event` is the state after the action."""
    for entity in action.added:
        check_entity(entity)
        if isinstance(entity, EventGame):
            _check_game_players(event, entity)
    if not all(isinstance(entity, EventGame) for entity in (*action.removed, *action.added)):
        _check_whole(event, action.removed)
    player_rounds = len(event.players) * max(event.rounds, default=0)
    check_range(player_rounds, 0, MAX_PLAYER_ROUNDS, "players times rounds")


def check_event(event: Event) -> None:
    """Check a whole event that was read from a log, after `check_entity` on each entity."""
    _check_whole(event, ())
    for game in event.all_games():
        _check_game_players(event, game)


def check_entity(entity: Entity) -> None:
    """Check the fields of one entity, without regard to the rest of the event."""
    if isinstance(entity, EventGame):
        _check_game(entity)
    elif isinstance(entity, EventPlayer):
        _check_player(entity)
    elif isinstance(entity, Division):
        _check_division(entity)
    elif isinstance(entity, EventSettings):
        _check_settings(entity)


def _check_whole(event: Event, removed: Iterable[Entity]) -> None:
    if not event.has_settings or not event.divisions:
        raise IllegalError("an event needs its settings and at least one division")
    check_range(len(event.players), 0, MAX_PLAYERS, "the number of players")
    check_range(len(event.divisions), 1, MAX_DIVISIONS, "the number of divisions")
    _check_unique("division", [division.name for division in event.divisions.values()])
    _check_unique("player", [player.name for player in event.players.values()])
    if lost := next((x for x in event.players.values() if x.division not in event.divisions), None):
        raise IllegalError(f"{lost.name} would be left with no division")
    for entity in removed:
        if isinstance(entity, EventPlayer):
            now = event.players.get(entity.id)
            has_left = now is None or now.division != entity.division
            if has_left and (card := event.games_of(entity.id)):
                raise IllegalError(f"{entity.name} has been paired in round {card[0].round}")


def _check_unique(kind: str, names: list[str]) -> None:
    counts = Counter(map(name_key, names))
    if twice := next((name for name in names if counts[name_key(name)] > 1), None):
        raise IllegalError(f"there is already a {kind} called {twice}. Choose another name")


def _check_game_players(event: Event, game: EventGame) -> None:
    if not all(player in event.players for player in game.players):
        raise IllegalError(f"a player of this game in round {game.round} is not in the event")
    if len({event.players[player].division for player in game.players}) > 1:
        raise IllegalError(f"{event.names(game)} are in different divisions")


def _check_game(game: EventGame) -> None:
    check_range(game.round, 1, MAX_ROUNDS, "a round")
    check_range(game.board, 0, 99_999, "a board")
    seats = 2 if game.kind == "game" else 1
    if len(game.players) == 2 and game.players[0] == game.players[1]:
        raise IllegalError("nobody can play themselves")
    if len(game.players) != seats or {len(game.scores), len(game.penalties)} - {0, seats}:
        raise MalformedError("a game has two players and two scores, and a bye has one of each")
    for points in (*game.scores, *game.penalties):
        check_range(points, MIN_SCORE, MAX_SCORE, "a score or penalty")
    for word in game.words:
        check_range(word.points, 0, MAX_SCORE, "a high word's score")
        _check_text(word.word, "a high word", 30, needed=True)
        if word.player not in game.players:
            raise MalformedError("a high word belongs to one of the game's players")
    if game.instead_of:
        _check_game(game.instead_of)


def _check_player(player: EventPlayer) -> None:
    _check_text(player.name, "a name", 100, needed=True)
    _check_text(player.listed_name, "a name on a rating list", 100)
    _check_text(player.listed_person, "a person on a rating list", 100)
    check_range(player.id, 1, 2**31 - 1, "a player's id")
    check_range(player.rating, 0, _MAX_RATING, f"the rating of {player.name}")
    check_range(player.career_games or 0, 0, 1_000_000, "career games")
    check_range(player.board, 0, 99_999, "a board")
    for text, what in ((player.team, "a team"), (player.band, "a class")):
        _check_text(text, what, 60)
    for text in (player.membership, *player.tags):
        _check_text(text, "a membership or other field", 5000)
    for absence in player.absences:
        check_range(absence.start, 1, MAX_ROUNDS + 1, "a round")
        check_range(absence.back or 1, 1, MAX_ROUNDS + 1, "a round")
        check_range(absence.spread, MIN_SCORE, MAX_SCORE, "the spread for a missed round")


def _check_division(division: Division) -> None:
    _check_text(division.name, "a division's name", 40, needed=True)
    check_range(division.id, 1, 2**31 - 1, "a division's id")
    check_range(division.final, 0, 21, "the games of a final")
    check_range(len(division.schedule) + division.final, 0, MAX_ROUNDS, "the number of rounds")
    check_range(max(len(division.prizes), len(division.bands)), 0, MAX_PRIZES, "the prizes")
    if division.rating_system:
        get_system(division.rating_system)
    _check_spread_caps(division.spread_caps)
    check_range(division.bye_spread or 0, 0, -MIN_SCORE, "bye spread")
    if division.final and not division.schedule:
        raise IllegalError("a final follows the last round, so set the schedule first")
    for plan in division.schedule:
        check_range(plan.repeats or 0, 0, MAX_ROUNDS, "a limit on repeats")
        check_range(plan.lag, 0, MAX_LAG, "a lag")
        check_range(plan.factor, 1, MAX_PLAYERS, "a factor")
        _check_text(plan.word_list, "a word list's name", 100)
    for place in (*division.bands, *(prize.place for prize in division.prizes)):
        check_range(place, 1, MAX_PLAYERS, "a prize's place")
    for prize in division.prizes:
        _check_text(prize.award, "a prize", 200)
        _check_text(prize.band, "the class of a class prize", 60, needed=prize.kind == "class")


def _check_settings(settings: EventSettings) -> None:
    _check_text(settings.name, "the event's name", 200, needed=True)
    _check_text(settings.word_list, "a word list's name", 100)
    get_system(settings.rating_system)
    if any(line != printable(line) for line in settings.tsh_lines):
        raise MalformedError("a setting that is kept for tsh has a control character")
    check_range(settings.seed, 0, 2**31 - 1, "the seed")
    for name in ("win_credits", "margin_credits", "bye_spread", "forfeit_spread", "team_counts"):
        check_range(getattr(settings, name), 0, -MIN_SCORE, name.replace("_", " "))
    check_range(len(settings.gibson_margins), 1, MAX_ROUNDS, "the number of Gibson margins")
    _check_spread_caps(settings.spread_caps)
    check_range(len(settings.teams_apart_rounds), 0, MAX_ROUNDS, "the number of rounds")
    for round in settings.teams_apart_rounds:
        check_range(round, 1, MAX_ROUNDS, "a round in which teammates are kept apart")
    for points in settings.gibson_margins:
        check_range(points, 0, MAX_SCORE, "a Gibson margin")
    check_range(len(settings.session_breaks), 0, MAX_ROUNDS, "the number of session breaks")
    for round in settings.session_breaks:
        check_range(round, 1, MAX_ROUNDS, "the round before a session break")
    check_range(settings.bye_among, 0, MAX_PLAYERS, "the number of players who may get the bye")
    _check_text(settings.gibson_class, "the class of a Gibson's opponent", 60)
    if settings.bye_is_tie and settings.bye_is_unplayed:
        raise IllegalError("a bye cannot count both as half a win and as unplayed. Turn one off")


def _check_spread_caps(caps: tuple[int, ...]) -> None:
    check_range(len(caps), 0, MAX_ROUNDS, "the number of spread caps")
    for points in caps:
        check_range(points, 0, MAX_SCORE, "a spread cap")


def _check_text(text: str, what: str, longest: int, *, needed: bool = False) -> None:
    if needed and not text:
        raise MalformedError(f"{what} is missing")
    if len(text) > longest:
        raise MalformedError(f"{what} may have {longest} characters, and {quoted(text)} has more")
    if text and text != tidy(text):
        raise MalformedError(f"{what}, {quoted(text)}, has control characters or stray spaces")
