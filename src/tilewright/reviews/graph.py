"""The first player's chance of winning after each turn, as SVG."""

from html import escape

from tilewright.reviews.models import Review
from tilewright.reviews.wording import played_text, verdict

_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 900, 260, 46, 16, 14, 28
_MOST_LABELS = 30


def win_graph(review: Review) -> str:
    """Empty if no turn has a win chance. Each point links to its turn."""
    chances = {
        one.number: 1 - one.played.win if one.turn.player else one.played.win
        for one in review.turns
        if one.played and one.played.win is not None
    }
    if not chances:
        return ""
    last = len(review.turns)

    def x(number: int) -> float:
        return round(_LEFT + (_WIDTH - _LEFT - _RIGHT) * (number - 0.5) / last, 1)

    def y(chance: float) -> float:
        return round(_TOP + (_HEIGHT - _TOP - _BOTTOM) * (1 - chance), 1)

    label = escape(f"The chance that {review.players[0]} wins, after each turn")
    parts = [
        f"<figure><figcaption>{label}</figcaption>",
        f'<svg class="graph" viewBox="0 0 {_WIDTH} {_HEIGHT}">',
    ]
    for level in (0, 0.25, 0.5, 0.75, 1):
        kind = "even" if level == 0.5 else "rule"
        parts.append(f'<path class="{kind}" d="M{_LEFT} {y(level)}H{_WIDTH - _RIGHT}"/>')
        parts.append(
            f'<text x="{_LEFT - 8}" y="{y(level) + 4}" text-anchor="end">{level:.0%}</text>'
        )
    for number in range(1, last + 1, last // _MOST_LABELS + 1):
        parts.append(
            f'<text x="{x(number)}" y="{_HEIGHT - 8}" text-anchor="middle">{number}</text>'
        )
    points = " ".join(f"{x(number)},{y(chance)}" for number, chance in chances.items())
    ends = f"{x(max(chances))},{y(0.5)} {x(min(chances))},{y(0.5)}"
    parts.append(f'<polygon points="{points} {ends}"/><polyline points="{points}"/>')
    for number, chance in chances.items():
        one = review.turns[number - 1]
        tip = escape(
            f"{number}. {review.players[one.turn.player]}: {played_text(one)}. {verdict(one)}"
        )
        size = 6 if one.grade in ("mistake", "blunder") else 4
        parts.append(
            f'<a href="#turn-{number}"><title>{tip}</title>'
            f'<circle class="{one.grade}" cx="{x(number)}" cy="{y(chance)}" r="{size}"/></a>'
        )
    return "\n".join([*parts, "</svg></figure>"])
