"""The way into the endgame search: one `Solver` for each thread, over memory that Python owns."""

import cython
from cython import pointer
from cython.cimports.libc.stdint import uint8_t, uint32_t, uint64_t
from cython.cimports.tilewright.kernel.endgame_board import set_up_lanes
from cython.cimports.tilewright.kernel.endgame_lists import forget_lists
from cython.cimports.tilewright.kernel.endgame_model import (
    BUSY_SLOTS,
    NEVER,
    PROVEN,
    Option,
    Placement,
    PlayList,
    Rack,
    Search,
    Verdict,
)
from cython.cimports.tilewright.kernel.endgame_search import describe_rack, search_root
from cython.cimports.tilewright.kernel.finder import Kit, read_grid
from cython.cimports.tilewright.kernel.machine import highest_bit, lowest_bit
from cython.cimports.tilewright.kernel.model import (
    CHILD_SHIFT,
    DESIGNATED,
    LAST_SIBLING,
    LETTER,
    PASS,
    PLAY,
    Grid,
)

FULL_DEPTH = PROVEN
UNBOUNDED = -NEVER // 4
BUSY_SIZE = BUSY_SLOTS


def list_followers(nodes: cython.const[uint32_t][::1], followers: uint64_t[::1]) -> None:
    """For each node of a word graph, the set of its children's letters."""
    at: cython.Py_ssize_t
    with cython.nogil:
        for at in range(nodes.shape[0]):
            letters: uint64_t = 0
            sibling: uint32_t = nodes[at] >> CHILD_SHIFT
            while sibling:
                letters |= cython.cast(uint64_t, 1) << (nodes[sibling] & LETTER)
                sibling = 0 if nodes[sibling] & LAST_SIBLING else sibling + 1
            followers[at] = letters


def move_table(old: cython.const[uint64_t][::1], new: uint64_t[::1]) -> None:
    """Copy a transposition table into an empty one that is larger by a power of two."""
    buckets: cython.size_t = new.shape[0] // 8
    at: cython.Py_ssize_t
    for at in range(0, old.shape[0], 2):
        if old[at + 1]:
            place: cython.size_t = (old[at] ^ old[at + 1]) % buckets * 8 + at % 8
            new[place], new[place + 1] = old[at], old[at + 1]


@cython.cclass
class Solver:
    """`memory` is its own and `table` is shared; both start as zeros, and the table's size is a
    power of two. `busy` is shared by threads that search one position, and otherwise empty."""

    state: pointer[Search]
    buffers: dict

    def __init__(
        self, kit: Kit, memory: uint8_t[::1], table: uint64_t[::1], busy: uint64_t[::1]
    ) -> None:
        self.buffers = {"kit": kit, "memory": memory, "table": table, "busy": busy}
        start = cython.address(memory[0])
        state = self.state = cython.cast(pointer[Search], start)
        state.board.equipment = cython.address(kit.equipment)
        state.table, state.table_mask = cython.address(table[0]), table.shape[0] // 8 - 1
        state.busy = cython.address(busy[0]) if busy.shape[0] else cython.NULL
        start += cython.sizeof(Search) // 64 * 64 + 64
        room: cython.size_t = memory.shape[0] - cython.sizeof(Search) - 64
        state.lists.index = cython.cast(pointer[PlayList], start)
        state.lists.index_mask = (1 << highest_bit(room // 4 // cython.sizeof(PlayList))) - 1
        state.lists.plays = cython.cast(
            pointer[Placement], state.lists.index + state.lists.index_mask + 1
        )
        state.lists.capacity = room // 8 * 5 // cython.sizeof(Placement)
        state.plies[0].options = cython.cast(
            pointer[Option], state.lists.plays + state.lists.capacity
        )
        state.options_end = state.plies[0].options + room // 8 // cython.sizeof(Option) - 64

    def use_graph(
        self, nodes: cython.const[uint32_t][::1], followers: cython.const[uint64_t][::1]
    ) -> None:
        """A later graph may lack only words that cannot be played in what is still searched."""
        self.buffers["graph"] = nodes, followers
        self.state.board.graph.nodes = cython.address(nodes[0])
        self.state.board.graph.followers = cython.address(followers[0])

    @property
    def nodes(self) -> int:
        return self.state.nodes

    @property
    def steps(self) -> int:
        """The work done so far. A node may take fifty times as long as another, but steps vary
        little."""
        return self.state.lists.steps

    def search(
        self,
        board: bytes,
        mine: bytes,
        theirs: bytes,
        passes_left: int,
        *,
        depth: cython.int,
        alpha: cython.int,
        beta: cython.int,
        excluded: cython.const[uint64_t][::1],
        most_nodes: uint64_t,
        halt: cython.const[uint8_t][::1],
        most_steps: uint64_t = 1 << 60,
    ) -> tuple | None:
        """(spread to gain, whether proven, best move, its signature), or None if stopped first.

        A value at or beyond `alpha` or `beta` is only a bound. If every move is excluded, the
        value is below -UNBOUNDED. The racks are sorted, and neither is empty.
        """
        state, root = self.state, cython.address(self.state.plies[0])
        grid = cython.declare(Grid)
        read_grid(cython.address(grid), board)
        _read_rack(state, cython.address(root.mine), mine)
        _read_rack(state, cython.address(root.theirs), theirs)
        root.passes_left = min(passes_left, 3)
        state.excluded, state.excluded_count = cython.address(excluded[0]), excluded.shape[0]
        state.halt, state.node_limit = cython.address(halt[0]), state.nodes + most_nodes
        state.step_limit = state.lists.steps + most_steps
        letters = cython.declare(uint64_t[2], [root.mine.letters, root.theirs.letters])
        caught: cython.int = 2 * (root.theirs.points - root.mine.points)
        verdict: Verdict
        with cython.nogil:
            root.board_hash = set_up_lanes(
                cython.address(state.board), cython.address(grid), letters
            )
            verdict = _search_in_memory(state, depth, alpha - caught, beta - caught)
        if state.stopped:
            return None
        signature: uint64_t = root.best.signature if root.best else 0
        return verdict.value + caught, bool(verdict.proven), _unpack(state, root.best), signature


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _search_in_memory(
    state: pointer[Search], depth: cython.int, alpha: cython.int, beta: cython.int
) -> Verdict:
    """When the lists fill up, they are dropped, and the table leads back to where that was."""
    while True:
        fresh: cython.bint = not state.lists.used
        started: uint64_t = state.nodes
        verdict = search_root(state, depth, alpha, beta)
        if not state.lists.full:
            return verdict
        forget_lists(cython.address(state.lists))
        if fresh and state.nodes < started + 20:
            return verdict


@cython.cfunc
def _read_rack(state: pointer[Search], rack: pointer[Rack], tiles: bytes) -> cython.void:
    rack.size = len(tiles)
    for at in range(rack.size):
        rack.tiles[at] = tiles[at]
    describe_rack(state, rack)


@cython.cfunc
def _unpack(state: pointer[Search], play: pointer[cython.const[Placement]]) -> tuple:
    """As the move finder gives a move."""
    if not play:
        return PASS, False, 0, 0, b"", 0, 0
    first: cython.int = lowest_bit(play.squares)
    while state.board.lanes[play.lane].spots[first - 1].tile:
        first -= 1
    tiles: bytes = play.tiles[: play.size]
    score: cython.int = play.gain
    for tile in tiles:
        score -= 2 * state.board.equipment.points[tile] if tile < DESIGNATED else 0
    if play.lane < state.board.rows:
        return PLAY, False, play.lane, first - 1, tiles, score, 0
    return PLAY, True, first - 1, play.lane - state.board.rows, tiles, score, 0
