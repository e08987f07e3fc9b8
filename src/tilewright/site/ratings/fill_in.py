"""Fills in an event's ratings from one of the site's lists, as the list stood before that event."""

from dataclasses import dataclass

from tilewright.errors import InputError
from tilewright.rating.linking import PlayerLinker
from tilewright.rating.pages import whole_rating
from tilewright.rating.period import RatingRecord
from tilewright.site.core import rate_limits
from tilewright.site.core.people import Person
from tilewright.site.ratings.people import MAX_CANDIDATES, person_view
from tilewright.site.ratings.schemas import FillInAnswer, FillInQuestion
from tilewright.site.ratings.store import RatedEvent, RatingListSnapshot, RatingListStore
from tilewright.site.tournaments.access_codes import AccessCodes
from tilewright.site.tournaments.desk import Desk
from tilewright.site.tournaments.schemas import DeskActionResult
from tilewright.site.tournaments.store import TournamentSnapshot, TournamentStore
from tilewright.tournament import ratings
from tilewright.tournament.director import rating_fill_in
from tilewright.tournament.director.rating_fill_in import RatingLookup
from tilewright.tournament.event import Action, Event
from tilewright.tournament.lookup import get_player
from tilewright.tournament.models import EventPlayer
from tilewright.tournament.roster import RosterEntry
from tilewright.wording import join_names, pluralize


@dataclass(frozen=True)
class _Matches:
    state: RatingListSnapshot
    event: str  # the id of the list's copy of the event, or else the event's own id
    place: int  # how many of the list's periods come before the event
    sure: dict[int, int]  # the person for each player who was matched for certain
    candidates: dict[int, list[int]]  # possible people for each of the other players
    doubted: set[int]  # those other players who are probably not newcomers

    def record(self, person: int) -> RatingRecord:
        career = self.state.rated.careers.get(self.state.people.current(person))
        return career.record_before(self.place) if career else RatingRecord()


@dataclass(eq=False)
class RatingFillIn:
    _lists: RatingListStore
    _store: TournamentStore
    _access: AccessCodes
    _desk: Desk
    _limits: rate_limits.RateLimiter

    def questions(self, director: Person, event: str, id: str) -> list[FillInQuestion]:
        """List the players who may be on the list, but whom only the director can identify."""
        self._access.require_director(director, event)
        snapshot = self._store.get(event)
        matches = self._matches(director, id, snapshot)
        return [
            FillInQuestion(
                player=player,
                name=snapshot.event.players[player].name,
                candidates=[person_view(matches.state, x, matches.record(x)) for x in candidates],
            )
            for player, candidates in matches.candidates.items()
            if candidates
        ]

    def fill_in(
        self, director: Person, event: str, id: str, given: list[FillInAnswer]
    ) -> DeskActionResult:
        staff, notes = self._access.require_director(director, event), list[str]()

        def decide(snapshot: TournamentSnapshot) -> Action:
            matches = self._matches(director, id, snapshot)
            answers = {get_player(snapshot.event, x.player).id: x.person for x in given}
            lookups = _lookups(matches, snapshot.event, answers)
            action, notes[:] = rating_fill_in.apply_lookups(snapshot.event, lookups)
            if later := matches.state.rated.events_from(matches.place) - {matches.event}:
                notes.insert(0, f"These ratings leave out {pluralize(len(later), 'later event')}.")
            if matches.event in matches.state.events:
                notes.insert(0, "This event is on that list, so these ratings are from before it.")
            return action

        _, result = self._desk.perform(staff, decide)
        return result.model_copy(update={"notes": notes})

    def _matches(self, director: Person, id: str, snapshot: TournamentSnapshot) -> _Matches:
        """Match the players to people, as the list would if the event were added to it now."""
        self._limits.spend(rate_limits.LOOKUPS, director, 5)
        state, event = self._lists.get(director, id), RatedEvent.of(snapshot, id)
        people = state.people.copy()
        PlayerLinker(people).link_event(event.id, event.entrants, is_new=True)
        listed_as = _id_on_list(state, event)
        place = state.rated.place_of(listed_as, event.date)
        matches = _Matches(state, listed_as, place, {}, {}, set())
        links = {x.id: people.links[event.id, x.id] for x in event.entrants}
        for player, link in links.items():
            if link.doubt:
                matches.doubted.add(player)
            elif link.person in state.people.persons and matches.record(link.person).rating:
                matches.sure[player] = link.person
        taken = {people.current(person) for person in matches.sure.values()}
        for player, link in links.items():
            if player not in matches.sure:
                own = [people.current(link.person)] if link.person in state.people.persons else []
                others = dict.fromkeys([*own, *state.matcher.alike(link)])
                rated = [x for x in others if x not in taken and matches.record(x).rating]
                matches.candidates[player] = rated[:MAX_CANDIDATES]
        return matches


def _id_on_list(state: RatingListSnapshot, event: RatedEvent) -> str:
    """Return the id of the list's copy of an event, found by shared games, or else its own id."""
    games = {game for period in event.periods for game in period.games}
    for other in state.events.values() if games and event.id not in state.events else ():
        shared = sum(game in games for period in other.periods for game in period.games)
        if 2 * shared > len(games):
            return other.id
    return event.id


def _lookups(
    matches: _Matches, event: Event, answers: dict[int, int | None]
) -> dict[int, RatingLookup]:
    people, lookups = matches.state.people, {}
    chosen: dict[int, str] = {}
    for player in event.players.values():
        person = answers.get(player.id, matches.sure.get(player.id))
        if person is None:
            candidates = [] if player.id in answers else matches.candidates[player.id]
            lookups[player.id] = _not_found(matches, player, candidates)
            continue
        profile, record = people.profile(people.current(person)), matches.record(person)
        if (other := chosen.setdefault(profile.id, player.name)) != player.name:
            raise InputError(f"{other} and {player.name} cannot both be {profile.name}")
        if record.rating is None:
            raise InputError(f"{profile.name} has no rating from before this event")
        number = player.membership if profile.has_number(player.membership) else profile.membership
        found = RosterEntry(profile.name, whole_rating(record), record.games, number)
        mark = ratings.person_mark(matches.state.id, person)
        lookups[player.id] = RatingLookup(found, person=mark)
    return lookups


def _not_found(matches: _Matches, player: EventPlayer, candidates: list[int]) -> RatingLookup:
    name, persons = player.name, matches.state.people.persons
    names = [f"{persons[x].name} ({whole_rating(matches.record(x))})" for x in candidates]
    if player.id in matches.doubted and names:
        note = f"{name} could be {join_names(names, 4, 'or')}. Say who they are."
        return RatingLookup(note=note, is_ambiguous=len(names) > 1, person="")
    is_earlier = bool(matches.state.rated.events_from(matches.place))
    where = "was not on the list before this event" if is_earlier else "is not on the list"
    guess = f" Is it {names[0]}?" if names else ""
    return RatingLookup(note=f"{name} {where}.{guess}", person="")
