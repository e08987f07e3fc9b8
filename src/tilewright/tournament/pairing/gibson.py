"""Gibsonization: finds who has clinched a prize place, and pairs them where it does no harm."""

from tilewright.tournament.models import nth_or_last
from tilewright.tournament.pairing.field import Entrant, Pairing, PairingField
from tilewright.tournament.pairing.matching import can_pair, min_cost_pairs
from tilewright.wording import ordinal

_MAX_TRIES = 40


def can_catch(field: PairingField, chaser: Entrant, leader: Entrant) -> bool:
    left, settings = field.left, field.settings
    if field.rounds is None or settings.ranking in ("credits", "high-score"):
        return True
    if leader.wins - chaser.wins != left:
        return leader.wins - chaser.wins < left
    if leader.losses + left != chaser.losses:  # one of them has had rounds that did not count
        return leader.losses + left > chaser.losses
    lead = leader.spread - chaser.spread
    return settings.ranking != "spread" or lead <= recoverable_spread(field)


def recoverable_spread(field: PairingField) -> int:
    """Return the largest lead in spread that could be lost in the remaining rounds."""
    margin = nth_or_last(field.settings.gibson_margins, field.left)
    rounds = range(field.source + 1, field.source + field.left + 1)
    return 2 * sum(min(margin, field.settings.spread_cap(round) or margin) for round in rounds)


def best_place(field: PairingField, entrant: Entrant) -> int:
    ahead = field.standings[: entrant.rank]
    return 1 + sum(not can_catch(field, entrant, leader) for leader in ahead)


def can_reach(field: PairingField, entrant: Entrant, place: int) -> bool:
    return entrant.rank < place or can_catch(field, entrant, field.standings[place - 1])


def find_gibsons(field: PairingField) -> dict[Entrant, str]:
    """Map each player who has clinched a prize to the places clinched, as in "1st to 2nd place"."""
    found, top = {}, 1
    for bottom in field.bands if field.settings.gibson and field.rounds else ():
        for entrant in field.standings[top - 1 : bottom] if bottom < len(field.standings) else ():
            worst = entrant.rank + 1
            for chaser in field.standings[entrant.rank + 1 :]:
                worst += can_catch(field, chaser, entrant)
                if worst > bottom:
                    break
            if worst <= bottom and best_place(field, entrant) >= top:
                span = ordinal(top) + (f" to {ordinal(bottom)}" if bottom > top else "")
                found[entrant] = f"{span} place"
        top = bottom + 1
    return found


def pair_gibsons(field: PairingField, players: list[Entrant], limit: int | None) -> list[Pairing]:
    """Pair Gibsonized players together. An odd one gets the bye or the least affected opponent."""
    clinched = find_gibsons(field)
    ours, rest = [x for x in players if x in clinched], [x for x in players if x not in clinched]
    spare, pairings = ours[len(ours) // 2 * 2 :], []
    pairs = min_cost_pairs(
        ours[: len(ours) // 2 * 2],
        lambda a, b: (a.met[b.id] << 20) + b.rank - a.rank if field.allows(a, b, limit) else None,
    )
    if pairs and can_pair(field, rest + spare, limit):
        for a, b in pairs:
            why = f"{field.call(a)} and {field.call(b)} have both clinched their places."
            pairings.append(Pairing((a, b), f"Gibsonized: {why}"))
    else:
        spare = ours
    for number, gibson in enumerate(spare, 1):
        why = f"Gibsonized: {field.call(gibson)} has clinched {clinched[gibson]}"
        others = spare[number:]
        if (len(rest) + len(others)) % 2 == 0 and can_pair(field, rest + others, limit):
            pairings.append(Pairing((gibson,), f"{why}, and so has the bye."))
            continue
        for opponent in _opponents(field, gibson, rest, limit):
            if can_pair(field, [other for other in rest if other is not opponent] + others, limit):
                stake = "least" if can_reach(field, opponent, field.bands[-1]) else "nothing"
                why += f", and so meets {field.call(opponent)}, who has {stake} at stake."
                pairings.append(Pairing((gibson, opponent), why))
                rest.remove(opponent)
                break
        else:
            rest.append(gibson)
    return pairings


def _opponents(
    field: PairingField, gibson: Entrant, rest: list[Entrant], limit: int | None
) -> list[Entrant]:
    settings = field.settings

    def preference(player: Entrant) -> tuple[int, ...]:
        contends = can_reach(field, player, field.bands[-1])
        is_other = (
            bool(settings.gibson_class) and player.band.lower() != settings.gibson_class.lower()
        )
        met = 0 if settings.gibson_repeats and not contends else gibson.met[player.id]
        return is_other, contends, met, -player.rank if contends else player.rank

    def may_meet(player: Entrant) -> bool:
        is_free = settings.gibson_repeats and not can_reach(field, player, field.bands[-1])
        return field.allows(gibson, player, None if is_free else limit)

    return sorted(filter(may_meet, rest), key=preference)[:_MAX_TRIES]
