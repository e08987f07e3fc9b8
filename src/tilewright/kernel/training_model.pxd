# What the network learns from: a group of candidate moves in one position, with their targets.
#
# A row is an anchor of one version of a line. Candidates that leave a line unchanged share its rows.

from libc.stdint cimport int16_t, uint8_t, uint32_t
from tilewright.kernel.model cimport RACK
from tilewright.kernel.network_model cimport (
    ANCHOR_INPUTS, ANCHOR_OUTPUTS, ANCHOR_UNITS, HIDDEN_UNITS, JOINED, LAST_UNITS, NEAR, NEARBY,
    OUTPUTS, POSITION_INPUTS, POSITION_UNITS, SUMMARY, LineInputs, OpponentOdds,
)
from tilewright.kernel.span_model cimport LANES, LINE

cdef enum:
    GROUP = 8   # candidates; matrices are multiplied eight rows at a time
    LEADS = 8   # at which a candidate's win chance is learned
    MAX_ROWS = (GROUP + 1) * 2 * LINE * LINE + 6  # a multiple of eight

ctypedef struct Example:  # one candidate
    int first           # its anchors in the group's list
    int end
    int letters         # how many different letters its leave has
    int score
    float usual_mean    # in points
    float usual_scale
    float spread        # the targets
    float wins[LEADS]
    float next_scores[2]

ctypedef struct ExampleGroup:
    Example examples[GROUP]
    int leads[LEADS]    # before the move
    float position_inputs[GROUP][POSITION_INPUTS]
    int rows
    float row_inputs[MAX_ROWS][ANCHOR_INPUTS]
    uint8_t row_kinds[MAX_ROWS][LINE]
    int16_t row_neighbours[MAX_ROWS][2 * NEAR + 1]  # -1 where a square is no anchor
    int anchors
    int16_t anchor_rows[MAX_ROWS]
    uint8_t leave_rows[MAX_ROWS][RACK]
    float next_plays[MAX_ROWS][2]  # the target: how often each player's next play covered it

ctypedef struct GroupBuilder:
    ExampleGroup group
    OpponentOdds odds
    LineInputs shared[LANES]          # of the board before the candidates
    int shared_rows[LANES]            # each one's first row, or -1 until a candidate uses it
    int lane_anchors[GROUP][LANES]    # each lane's first anchor in the group's list
    uint32_t lane_places[GROUP][LANES]  # the places of its anchors

ctypedef struct Activations:  # of every layer, or the loss's gradient with respect to them
    float summaries[MAX_ROWS][SUMMARY]
    float nearby[MAX_ROWS][NEARBY]
    float line_sums[MAX_ROWS][ANCHOR_UNITS]
    float position[GROUP][POSITION_UNITS]
    float context[GROUP][ANCHOR_UNITS]
    float first[MAX_ROWS][ANCHOR_UNITS]
    float second[MAX_ROWS][ANCHOR_UNITS]
    float next_plays[MAX_ROWS][ANCHOR_OUTPUTS]
    float joined[GROUP][JOINED]
    float hidden[GROUP][HIDDEN_UNITS]
    float last[GROUP][LAST_UNITS]
    float outputs[GROUP][OUTPUTS]

ctypedef struct Totals:  # over all the groups so far
    double groups
    double loss
    double errors         # the squared errors of the gaps between candidates, in points
    double static_errors  # the same for static equity

ctypedef struct Learner:
    const float* weights
    const float* transposed  # the same, with each matrix transposed
    float* gradient
    Activations values
    Activations slopes
    Totals totals
