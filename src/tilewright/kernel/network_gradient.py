"""Runs the network in floats on a group of examples, forwards and then backwards."""

import cython
from cython import address, declare, pointer, sizeof
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.tilewright.kernel.network_loss import measure_loss
from cython.cimports.tilewright.kernel.network_model import (
    ANCHOR_INPUTS,
    ANCHOR_LAYER,
    ANCHOR_OUTPUTS,
    ANCHOR_UNITS,
    CONTEXT_LAYER,
    HIDDEN_LAYER,
    HIDDEN_UNITS,
    JOINED,
    LAST_LAYER,
    LAST_UNITS,
    LEAVE_TABLE,
    NEAR,
    NEARBY,
    NEARBY_LAYER,
    NEXT_PLAY_LAYER,
    OUTPUT_LAYER,
    OUTPUTS,
    POSITION_INPUTS,
    POSITION_LAYER,
    POSITION_UNITS,
    SECOND_LAYER,
    SQUARE_KINDS,
    SQUARE_TABLE,
    SUM_BITS,
    SUMMARY,
    SUMMARY_LAYER,
)
from cython.cimports.tilewright.kernel.network_simd import (
    Floats,
    add_scaled,
    load_floats,
    store_floats,
)
from cython.cimports.tilewright.kernel.span_model import LINE
from cython.cimports.tilewright.kernel.training_model import GROUP, ExampleGroup, Learner

DEPTH_PER_PASS = declare(cython.const[cython.int], 64)  # so that both matrices' parts stay in cache

# A layer's place among the weights, and its shape.
Layer = cython.struct(start=cython.int, inputs=cython.int, outputs=cython.int)
ANCHOR = declare(Layer, Layer(ANCHOR_LAYER, ANCHOR_INPUTS, ANCHOR_UNITS))
SUMMARISE = declare(Layer, Layer(SUMMARY_LAYER, ANCHOR_INPUTS, SUMMARY))
NEIGHBOURS = declare(Layer, Layer(NEARBY_LAYER, NEARBY, ANCHOR_UNITS))
POSITION = declare(Layer, Layer(POSITION_LAYER, POSITION_INPUTS, POSITION_UNITS))
CONTEXT = declare(Layer, Layer(CONTEXT_LAYER, POSITION_UNITS, ANCHOR_UNITS))
SECOND = declare(Layer, Layer(SECOND_LAYER, ANCHOR_UNITS, ANCHOR_UNITS))
NEXT_PLAY = declare(Layer, Layer(NEXT_PLAY_LAYER, ANCHOR_UNITS, ANCHOR_OUTPUTS))
HIDDEN = declare(Layer, Layer(HIDDEN_LAYER, JOINED, HIDDEN_UNITS))
LAST = declare(Layer, Layer(LAST_LAYER, HIDDEN_UNITS, LAST_UNITS))
OUTPUT = declare(Layer, Layer(OUTPUT_LAYER, LAST_UNITS, OUTPUTS))


def add_gradient(
    learner: pointer[Learner], group: pointer[cython.const[ExampleGroup]]
) -> cython.void:
    """Add the group's loss to `learner.totals`, and its gradient to `learner.gradient`."""
    _run_lines(learner, group)
    _run_anchors(learner, group)
    values, slopes = address(learner.values), address(learner.slopes)
    _forward(learner, HIDDEN, values.joined[0], values.hidden[0], GROUP, True)
    _forward(learner, LAST, values.hidden[0], values.last[0], GROUP, True)
    _forward(learner, OUTPUT, values.last[0], values.outputs[0], GROUP, False)
    measure_loss(learner, group)
    _backward(learner, OUTPUT, values.last[0], slopes.outputs[0], slopes.last[0], GROUP)
    _through_relu(slopes.last[0], values.last[0], GROUP * LAST_UNITS)
    _backward(learner, LAST, values.hidden[0], slopes.last[0], slopes.hidden[0], GROUP)
    _through_relu(slopes.hidden[0], values.hidden[0], GROUP * HIDDEN_UNITS)
    _backward(learner, HIDDEN, values.joined[0], slopes.hidden[0], slopes.joined[0], GROUP)
    _back_through_anchors(learner, group)
    _back_through_lines(learner, group)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _run_lines(
    learner: pointer[Learner], group: pointer[cython.const[ExampleGroup]]
) -> cython.void:
    values, rows = address(learner.values), group.rows
    _forward(learner, SUMMARISE, group.row_inputs[0], values.summaries[0], rows, True)
    memset(values.nearby, 0, rows * sizeof(values.nearby[0]))
    row: cython.int
    at: cython.int
    for row in range(rows):
        for at in range(2 * NEAR + 1):
            neighbour: cython.int = group.row_neighbours[row][at]
            if neighbour >= 0:
                _add(values.nearby[row] + at * SUMMARY, values.summaries[neighbour], SUMMARY)
    _forward(learner, ANCHOR, group.row_inputs[0], values.line_sums[0], rows, False)
    weights = learner.weights + NEARBY_LAYER
    _multiply(values.line_sums[0], values.nearby[0], NEARBY, 1, weights, rows, NEARBY, ANCHOR_UNITS)
    for row in range(rows):
        for at in range(LINE):
            _add(values.line_sums[row], learner.weights + _square(group, row, at), ANCHOR_UNITS)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _back_through_lines(
    learner: pointer[Learner], group: pointer[cython.const[ExampleGroup]]
) -> cython.void:
    values, slopes, rows = address(learner.values), address(learner.slopes), group.rows
    _backward(learner, ANCHOR, group.row_inputs[0], slopes.line_sums[0], cython.NULL, rows)
    _backward(learner, NEIGHBOURS, values.nearby[0], slopes.line_sums[0], slopes.nearby[0], rows)
    memset(slopes.summaries, 0, rows * sizeof(slopes.summaries[0]))
    row: cython.int
    at: cython.int
    for row in range(rows):
        for at in range(LINE):
            _add(learner.gradient + _square(group, row, at), slopes.line_sums[row], ANCHOR_UNITS)
        for at in range(2 * NEAR + 1):
            neighbour: cython.int = group.row_neighbours[row][at]
            if neighbour >= 0:
                _add(slopes.summaries[neighbour], slopes.nearby[row] + at * SUMMARY, SUMMARY)
    _through_relu(slopes.summaries[0], values.summaries[0], rows * SUMMARY)
    _backward(learner, SUMMARISE, group.row_inputs[0], slopes.summaries[0], cython.NULL, rows)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _run_anchors(
    learner: pointer[Learner], group: pointer[cython.const[ExampleGroup]]
) -> cython.void:
    """Go from the lines' sums and the position's inputs to `joined`."""
    values = address(learner.values)
    _forward(learner, POSITION, group.position_inputs[0], values.position[0], GROUP, True)
    _forward(learner, CONTEXT, values.position[0], values.context[0], GROUP, False)
    at: cython.int
    anchor: cython.int
    index: cython.int
    for at in range(GROUP):
        example = address(group.examples[at])
        for anchor in range(example.first, example.end):
            first = values.first[anchor]
            memcpy(first, values.line_sums[group.anchor_rows[anchor]], sizeof(values.first[0]))
            _add(first, values.context[at], ANCHOR_UNITS)
            for index in range(example.letters):
                _add(first, learner.weights + _leave(group, anchor, index), ANCHOR_UNITS)
    _relu(values.first[0], group.anchors * ANCHOR_UNITS)
    _forward(learner, SECOND, values.first[0], values.second[0], group.anchors, True)
    _forward(learner, NEXT_PLAY, values.second[0], values.next_plays[0], group.anchors, False)
    pooled = declare(cython.float[64])
    for at in range(GROUP):
        memset(pooled, 0, sizeof(pooled))
        for anchor in range(group.examples[at].first, group.examples[at].end):
            for index in range(ANCHOR_UNITS):
                value: cython.float = values.second[anchor][index]
                pooled[index] += value / (1 << SUM_BITS)
                pooled[ANCHOR_UNITS + index] = max(pooled[ANCHOR_UNITS + index], value)
        memcpy(values.joined[at], values.position[at], sizeof(values.position[0]))
        memcpy(values.joined[at] + POSITION_UNITS, pooled, sizeof(pooled))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _back_through_anchors(
    learner: pointer[Learner], group: pointer[cython.const[ExampleGroup]]
) -> cython.void:
    values, slopes, anchors = address(learner.values), address(learner.slopes), group.anchors
    _backward(learner, NEXT_PLAY, values.second[0], slopes.next_plays[0], slopes.second[0], anchors)
    pooled, maxima = declare(cython.float[64]), declare(cython.float[32])
    at: cython.int
    anchor: cython.int
    index: cython.int
    for at in range(GROUP):
        memcpy(pooled, slopes.joined[at] + POSITION_UNITS, sizeof(pooled))
        memcpy(maxima, values.joined[at] + POSITION_UNITS + ANCHOR_UNITS, sizeof(maxima))
        for anchor in range(group.examples[at].first, group.examples[at].end):
            for index in range(ANCHOR_UNITS):
                # Only the first of several equal anchors takes the slope of their maximum.
                unclaimed: cython.float = pooled[ANCHOR_UNITS + index]
                claimed: cython.float = (
                    unclaimed if values.second[anchor][index] == maxima[index] else 0
                )
                pooled[ANCHOR_UNITS + index] = unclaimed - claimed
                slopes.second[anchor][index] += pooled[index] / (1 << SUM_BITS) + claimed
    _through_relu(slopes.second[0], values.second[0], anchors * ANCHOR_UNITS)
    _backward(learner, SECOND, values.first[0], slopes.second[0], slopes.first[0], anchors)
    _through_relu(slopes.first[0], values.first[0], anchors * ANCHOR_UNITS)
    memset(slopes.line_sums, 0, group.rows * sizeof(slopes.line_sums[0]))
    memset(slopes.context, 0, sizeof(slopes.context))
    for at in range(GROUP):
        example = address(group.examples[at])
        for anchor in range(example.first, example.end):
            first = slopes.first[anchor]
            _add(slopes.line_sums[group.anchor_rows[anchor]], first, ANCHOR_UNITS)
            _add(slopes.context[at], first, ANCHOR_UNITS)
            for index in range(example.letters):
                _add(learner.gradient + _leave(group, anchor, index), first, ANCHOR_UNITS)
    _backward(learner, CONTEXT, values.position[0], slopes.context[0], slopes.position[0], GROUP)
    for at in range(GROUP):
        _add(slopes.position[at], slopes.joined[at], POSITION_UNITS)
    _through_relu(slopes.position[0], values.position[0], GROUP * POSITION_UNITS)
    _backward(learner, POSITION, group.position_inputs[0], slopes.position[0], cython.NULL, GROUP)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _square(
    group: pointer[cython.const[ExampleGroup]], row: cython.int, at: cython.int
) -> cython.int:
    return SQUARE_TABLE + (at * SQUARE_KINDS + group.row_kinds[row][at]) * ANCHOR_UNITS


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _leave(
    group: pointer[cython.const[ExampleGroup]], anchor: cython.int, index: cython.int
) -> cython.int:
    return LEAVE_TABLE + group.leave_rows[anchor][index] * ANCHOR_UNITS


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _forward(
    learner: pointer[Learner],
    layer: Layer,
    inputs: pointer[cython.const[cython.float]],
    outputs: pointer[cython.float],
    rows: cython.int,
    rectified: cython.bint,
) -> cython.void:
    memset(outputs, 0, (rows + 7) // 8 * 8 * layer.outputs * sizeof(cython.float))
    weights = learner.weights + layer.start
    _multiply(outputs, inputs, layer.inputs, 1, weights, rows, layer.inputs, layer.outputs)
    if rectified:
        _relu(outputs, rows * layer.outputs)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _backward(
    learner: pointer[Learner],
    layer: Layer,
    inputs: pointer[cython.const[cython.float]],
    output_slopes: pointer[cython.float],
    input_slopes: pointer[cython.float],
    rows: cython.int,
) -> cython.void:
    """Add to a layer's gradient, and set `input_slopes` unless it is null."""
    gradient = learner.gradient + layer.start
    _multiply(gradient, inputs, 1, layer.inputs, output_slopes, layer.inputs, rows, layer.outputs)
    if input_slopes:
        memset(input_slopes, 0, (rows + 7) // 8 * 8 * layer.inputs * sizeof(cython.float))
        weights = learner.transposed + layer.start
        depth: cython.int = layer.outputs
        _multiply(input_slopes, output_slopes, depth, 1, weights, rows, depth, layer.inputs)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _multiply(
    product: pointer[cython.float],
    left: pointer[cython.const[cython.float]],
    row_step: cython.Py_ssize_t,
    column_step: cython.Py_ssize_t,
    right: pointer[cython.const[cython.float]],
    rows: cython.int,
    depth: cython.int,
    width: cython.Py_ssize_t,
) -> cython.void:
    """Add `left` times `right` to `product`, in blocks of eight rows and eight columns.

    The two steps say how `left` is laid out, so it can be read transposed.
    """
    sums = declare(Floats[8])
    start: cython.int = 0
    row: cython.int
    column: cython.int
    inner: cython.int
    at: cython.int
    while start < depth:
        for row in range(0, rows, 8):
            for column in range(0, width, 8):
                block = product + row * width + column
                for at in range(8):
                    sums[at] = load_floats(block + at * width)
                for inner in range(start, min(start + DEPTH_PER_PASS, depth)):
                    factors = left + row * row_step + inner * column_step
                    vector = load_floats(right + inner * width + column)
                    for at in range(8):
                        sums[at] = add_scaled(sums[at], vector, factors[at * row_step])
                for at in range(8):
                    store_floats(block + at * width, sums[at])
        start += DEPTH_PER_PASS


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add(
    target: pointer[cython.float], source: pointer[cython.const[cython.float]], count: cython.int
) -> cython.void:
    at: cython.int
    for at in range(0, count, 8):
        store_floats(target + at, add_scaled(load_floats(target + at), load_floats(source + at), 1))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _relu(values: pointer[cython.float], count: cython.int) -> cython.void:
    zero: cython.float = 0
    at: cython.int
    for at in range(count):
        values[at] = max(values[at], zero)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _through_relu(
    slopes: pointer[cython.float], values: pointer[cython.float], count: cython.int
) -> cython.void:
    zero: cython.float = 0
    at: cython.int
    for at in range(count):
        slope: cython.float = slopes[at]
        slopes[at] = slope if values[at] > zero else zero
