"""The loss that training lowers, and its gradient with respect to the network's outputs.

Candidates were played out on the same draws, so the gaps between their targets hold far less luck
than the targets do. Those gaps also decide which move is chosen, so their errors count the most.
"""

import cython
from cython import address, declare, pointer, sizeof
from cython.cimports.libc.math import exp, expf, log
from cython.cimports.libc.string import memset
from cython.cimports.tilewright.kernel.network_model import (
    MEAN_OUTPUT,
    MEAN_UNIT,
    NEXT_SCORE_OUTPUTS,
    OFFSET_OUTPUTS,
    PARTS,
    SCALE_OUTPUTS,
    SHARE_OUTPUTS,
)
from cython.cimports.tilewright.kernel.training_model import (
    GROUP,
    LEADS,
    Example,
    ExampleGroup,
    Learner,
)

GAP_WEIGHT = declare(cython.const[cython.double], 8)
SPREAD_WEIGHT = declare(cython.const[cython.double], 0.001)  # for a squared point, at a scale of 1
TYPICAL_SCALE = declare(cython.const[cython.double], 40)
# The side targets teach the first layers what a square is good for. They are not used in play.
NEXT_PLAY_WEIGHT = declare(cython.const[cython.double], 0.02)
NEXT_SCORE_WEIGHT = declare(cython.const[cython.double], 0.02)
TYPICAL_SCORE = declare(cython.const[cython.double], 35)
NEVER_CERTAIN = declare(cython.const[cython.double], 1e-4)

Mixture = cython.struct(
    mean=cython.double,
    shares=cython.double[3],
    offsets=cython.double[3],
    locations=cython.double[3],
    steepness=cython.double[3],
    log_odds=cython.double[3][8],  # by lead and part
    chances=cython.double[3][8],
    wins=cython.double[8],
)


def measure_loss(
    learner: pointer[Learner], group: pointer[cython.const[ExampleGroup]]
) -> cython.void:
    """Add a group's loss to the totals, and set the slopes of both kinds of output."""
    mixtures = declare(Mixture[GROUP])
    common, slopes = declare(cython.double[LEADS]), declare(cython.double[LEADS])
    memset(common, 0, sizeof(common))
    common_error: cython.double = 0
    common_static: cython.double = 0
    at: cython.int
    lead: cython.int
    for at in range(GROUP):
        example = address(group.examples[at])
        _forecast(mixtures + at, learner.values.outputs[at], example, group.leads)
        common_error += (mixtures[at].mean - example.spread) / GROUP
        common_static += (example.usual_mean - example.spread) / GROUP
        for lead in range(LEADS):
            common[lead] += (mixtures[at].wins[lead] - example.wins[lead]) / GROUP
    # An error of a point loses more games when the scale is small, in proportion.
    scale: cython.double = group.examples[0].usual_scale
    win_weight: cython.double = scale / TYPICAL_SCALE / LEADS
    spread_weight: cython.double = SPREAD_WEIGHT / scale
    totals = address(learner.totals)
    totals.groups += 1
    for at in range(GROUP):
        example = address(group.examples[at])
        for lead in range(LEADS):
            win, target = mixtures[at].wins[lead], example.wins[lead]
            gap: cython.double = win - target - common[lead]
            entropy: cython.double = -target * log(win) - (1 - target) * log(1 - win)
            totals.loss += win_weight * (entropy + 2 * GAP_WEIGHT * gap * gap)
            slopes[lead] = win_weight * ((win - target) / (win * (1 - win)) + 4 * GAP_WEIGHT * gap)
        _set_output_slopes(learner.slopes.outputs[at], mixtures + at, slopes, example.usual_scale)
        error: cython.double = mixtures[at].mean - example.spread
        gap = error - common_error
        totals.loss += spread_weight * (error * error + GAP_WEIGHT * gap * gap)
        slope: cython.double = 2 * spread_weight * (error + GAP_WEIGHT * gap)
        learner.slopes.outputs[at][MEAN_OUTPUT] += MEAN_UNIT * slope
        totals.errors += gap * gap
        totals.static_errors += (example.usual_mean - example.spread - common_static) ** 2
        _add_side_losses(learner, group, at)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _forecast(
    mixture: pointer[Mixture],
    outputs: pointer[cython.float],
    example: pointer[cython.const[Example]],
    leads: pointer[cython.const[cython.int]],
) -> cython.void:
    """Turn the outputs into win chances, as `evaluator.py` does in integers."""
    mixture.mean = example.usual_mean + MEAN_UNIT * outputs[MEAN_OUTPUT]
    total: cython.double = 0
    centre: cython.double = 0
    part: cython.int
    for part in range(PARTS):
        mixture.shares[part] = exp(outputs[SHARE_OUTPUTS + part])
        total += mixture.shares[part]
    for part in range(PARTS):
        mixture.shares[part] /= total
        mixture.offsets[part] = (outputs[OFFSET_OUTPUTS + part] + part - 1) * example.usual_scale
        centre += mixture.shares[part] * mixture.offsets[part]
    for part in range(PARTS):
        mixture.offsets[part] -= centre
        mixture.locations[part] = example.score + mixture.mean + mixture.offsets[part]
        mixture.steepness[part] = exp(-outputs[SCALE_OUTPUTS + part]) / example.usual_scale
    lead: cython.int
    for lead in range(LEADS):
        win: cython.double = 0
        for part in range(PARTS):
            log_odds = (leads[lead] + mixture.locations[part]) * mixture.steepness[part]
            mixture.log_odds[lead][part] = log_odds
            mixture.chances[lead][part] = 1 / (1 + exp(-log_odds))
            win += mixture.shares[part] * mixture.chances[lead][part]
        mixture.wins[lead] = NEVER_CERTAIN + (1 - 2 * NEVER_CERTAIN) * win


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _set_output_slopes(
    slopes: pointer[cython.float],
    mixture: pointer[Mixture],
    win_slopes: pointer[cython.double],
    scale: cython.double,
) -> cython.void:
    """Carry the loss's slopes with respect to the win chances back to the outputs."""
    by_share, by_location = declare(cython.double[PARTS]), declare(cython.double[PARTS])
    by_mean: cython.double = 0
    part: cython.int
    lead: cython.int
    for part in range(PARTS):
        by_share[part] = by_location[part] = slopes[SCALE_OUTPUTS + part] = 0
        for lead in range(LEADS):
            slope: cython.double = win_slopes[lead] * (1 - 2 * NEVER_CERTAIN)
            chance: cython.double = mixture.chances[lead][part]
            by_log_odds: cython.double = slope * mixture.shares[part] * chance * (1 - chance)
            by_share[part] += slope * chance
            by_location[part] += by_log_odds * mixture.steepness[part]
            slopes[SCALE_OUTPUTS + part] -= by_log_odds * mixture.log_odds[lead][part]
        by_mean += by_location[part]
    slopes[MEAN_OUTPUT] = MEAN_UNIT * by_mean
    average: cython.double = 0
    for part in range(PARTS):
        slopes[OFFSET_OUTPUTS + part] = scale * (by_location[part] - mixture.shares[part] * by_mean)
        by_share[part] -= mixture.offsets[part] * by_mean
        average += mixture.shares[part] * by_share[part]
    for part in range(PARTS):
        slopes[SHARE_OUTPUTS + part] = mixture.shares[part] * (by_share[part] - average)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _add_side_losses(
    learner: pointer[Learner], group: pointer[cython.const[ExampleGroup]], at: cython.int
) -> cython.void:
    """Add the errors in each player's next score, and in a softmax over where they play it."""
    example, values, slopes = (
        address(group.examples[at]),
        address(learner.values),
        address(learner.slopes),
    )
    player: cython.int
    anchor: cython.int
    for player in range(2):
        error: cython.double = values.outputs[at][NEXT_SCORE_OUTPUTS + player]
        error += 1 - example.next_scores[player] / TYPICAL_SCORE
        learner.totals.loss += NEXT_SCORE_WEIGHT * error * error
        slopes.outputs[at][NEXT_SCORE_OUTPUTS + player] = 2 * NEXT_SCORE_WEIGHT * error
        total: cython.double = 1e-30
        played: cython.double = 0
        for anchor in range(example.first, example.end):
            logit: cython.float = values.next_plays[anchor][player]
            slopes.next_plays[anchor][player] = expf(min(logit, 60))
            total += slopes.next_plays[anchor][player]
            played += group.next_plays[anchor][player]
            learner.totals.loss -= NEXT_PLAY_WEIGHT * group.next_plays[anchor][player] * logit
        learner.totals.loss += NEXT_PLAY_WEIGHT * played * log(total)
        for anchor in range(example.first, example.end):
            expected: cython.double = slopes.next_plays[anchor][player] * (played / total)
            slope: cython.double = expected - group.next_plays[anchor][player]
            slopes.next_plays[anchor][player] = NEXT_PLAY_WEIGHT * slope
