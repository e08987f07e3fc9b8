"""Builds the API's views of live boards. A view with hidden racks is built without reading them."""

from typing import Any, NamedTuple

from sqlalchemy import Row

from tilewright.game import events as ev
from tilewright.game.hidden_tiles import without_hidden_tiles
from tilewright.game.saved_games import game_from_dict
from tilewright.game.state import GameState, initial_state
from tilewright.lexicon import registry
from tilewright.site.analysis.review_inputs import has_own_word_list, lexicon_for_game
from tilewright.site.library.schemas import ScoreSheetForm
from tilewright.site.library.score_sheets import start_event_for
from tilewright.site.live_boards import schemas
from tilewright.site.live_boards.pairings import pairing_id
from tilewright.site.play.game_view import rules_view
from tilewright.site.play.schemas import ScoreLineView
from tilewright.site.play.score_sheet import build_score_lines
from tilewright.site.tournaments.record_models import build_view
from tilewright.tiles.tileset import RACK_SIZE
from tilewright.tournament import stage
from tilewright.tournament.event import Event
from tilewright.tournament.models import EventGame
from tilewright.tournament.pages.attachments import EventAttachments
from tilewright.tournament.standings import EventStanding, player_record


class BoardHeading(NamedTuple):
    """All that a board's view takes from its event. It is hashable, and so can key a cache."""

    id: str
    event: str
    logo: str
    round: int
    round_name: str
    division: str
    board_number: int
    word_list: str
    players: tuple[schemas.LivePlayer, ...]


def board_heading(event: Event, game: EventGame, attached: EventAttachments) -> BoardHeading:
    division = event.division_of(game.players[0])
    records = (player_record(event, event.players[id], game.round - 1) for id in game.players)
    return BoardHeading(
        pairing_id(game),
        event.settings.name,
        attached.logo,
        game.round,
        stage.round_name(division, game.round),
        division.name if len(event.divisions) > 1 else "",
        game.board,
        stage.word_list(event, division, game.round),
        tuple(player_view(record, attached) for record in records),
    )


def player_view(line: EventStanding, attached: EventAttachments) -> schemas.LivePlayer:
    photo, record = attached.photos.get(line.player.id, ""), ("wins", "losses", "spread")
    figures = {name: getattr(line, name) for name in record}
    return build_view(schemas.LivePlayer, line.player, photo=photo, **figures)


def summary(event: Event, game: EventGame, board: Row[Any] | None) -> schemas.LiveGameSummary:
    division = event.division_of(game.players[0])
    result = board.result if board and board.is_over else None
    return schemas.LiveGameSummary(
        id=pairing_id(game),
        round=game.round,
        round_name=stage.round_name(division, game.round),
        division=division.name if len(event.divisions) > 1 else "",
        board=game.board,
        players=list(game.players),
        names=[event.players[id].name for id in game.players],
        state=state_of(board),
        result=result and (result if game.players[0] < game.players[1] else result[::-1]),
        entered=list(game.scores),
    )


def state_of(board: Row[Any] | None) -> schemas.LiveState:
    return "waiting" if not (board and board.is_started) else "over" if board.is_over else "playing"


def blank_sheet(word_list: str, rule_set: str) -> tuple[ScoreSheetForm, ev.Started]:
    """Return an empty score sheet and the start of its game. The names come from the event."""
    word_list = word_list or registry.default_name()
    sheet = ScoreSheetForm(players=["", ""], word_list=word_list, rules=rule_set, rows=[])
    return sheet, start_event_for(sheet, None)


def board_view(
    heading: BoardHeading,
    version: Row[Any] | None,
    rule_set: str,
    *,
    shows_racks: bool,
    state: schemas.LiveState,
    delay: int,
    number: int | None,
) -> schemas.LiveBoardView:
    """Build the view of a board's version, or of an empty board. `number` is its `version`."""
    if version is None:
        game, events = initial_state(blank_sheet(heading.word_list, rule_set)[1]), list[ev.Event]()
    else:
        game, events = game_from_dict(version.record)
    if not shows_racks:
        events = without_hidden_tiles(events)
        game = initial_state(game.started).after(*events)
    is_over = state == "over" or game.ended is not None
    stored = version.advice if version and shows_racks and not is_over else None
    advice = schemas.LiveAdvice.model_validate(stored or {})
    lines = [x.open if shows_racks else x.public for x in build_score_lines(game, events)]
    players = sorted(heading.players, key=lambda x: version is not None and x.id != version.first)
    seats, started = _seats(players, game, advice.win, shows_racks), game.started
    position = game.position(open_racks=False)
    return build_view(
        schemas.LiveBoardView,
        heading,
        players=seats,
        word_list=started.lexicon,
        state=state,
        delay=delay,
        shows_racks=shows_racks,
        version=number,
        analysed_with="" if has_own_word_list(started) else lexicon_for_game(started).name,
        rules=rules_view(game.rules),
        on_turn=None if is_over else game.on_turn,
        board=game.board.rows(),
        sheet=lines,
        last_play=_last_play(lines, version.words, shows_racks) if version else None,
        unseen=list(position.unseen),
        bag=max(len(position.unseen) + len(position.rack) - 2 * RACK_SIZE, 0),
        best_moves=advice.moves,
        last_best_moves=advice.last_moves,
        cgp=position.to_cgp(),
    )


def _seats(
    players: list[schemas.LivePlayer], state: GameState, win: float | None, shows_racks: bool
) -> list[schemas.LiveSeatView]:
    return [
        schemas.LiveSeatView(
            **player.model_dump(),
            score=state.scores[seat],
            rack=list(state.racks[seat]) if shows_racks else None,
            win=win if win is None or seat == state.on_turn else round(1 - win, 4),
        )
        for seat, player in enumerate(players)
    ]


def _last_play(
    lines: list[ScoreLineView], words: list[dict[str, Any]], shows_phonies: bool
) -> schemas.LivePlayView | None:
    plays = [line for line in lines if line.kind == "play" and not line.withdrawn]
    if not plays:
        return None
    hidden = {} if shows_phonies else {"phony": None}
    shown = [schemas.LiveWordView.model_validate(word | hidden) for word in words]
    play = plays[-1].model_dump(include={"seat", "text", "points", "placed"})
    return schemas.LivePlayView(**play, words=shown)
