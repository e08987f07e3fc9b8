import struct

import pytest
from helpers import written

from tilewright import Leaves, MalformedError, Rules
from tilewright.engine.leaves import default_leaves

LAST, END = 1 << 22, 1 << 23
# The leaves ?, ?S, Q and S, in the order that they are walked.
NODES = [LAST | 1, END | 4, 17 << 24 | END, 19 << 24 | END | LAST, 19 << 24 | END | LAST]


def klv(nodes, values, form="f"):
    return struct.pack(
        f"<I{len(nodes)}II{len(values)}{form}", len(nodes), *nodes, len(values), *values
    )


@pytest.mark.parametrize(
    "content", [klv(NODES, [25.5, 33.25, -6.5, 8]), klv(NODES, [6528, 8512, -1664, 2048], "h")]
)
def test_klv2_and_klv_files_are_read(tmp_path, content):
    leaves = Leaves.read(written(tmp_path, "leaves.klv2", content))
    assert [leaves[x] for x in ("?", "s?", "Q", "S", "Z", "")] == [25.5, 33.25, -6.5, 8, 0, 0]


def test_values_for_other_tiles_get_a_notice(tmp_path, caplog):
    Leaves.read(written(tmp_path, "few.klv2", klv(NODES, [1, 2, 3, 4])))
    assert "seems to be for other tiles" in caplog.text


@pytest.mark.slow
def test_the_bundled_values_are_sensible_and_survive_being_written(lexicon, tmp_path):
    leaves = default_leaves(lexicon, Rules().tiles)
    assert leaves["?"] > 20 > leaves["S"] > 5 > 0 > leaves["Q"] > leaves["UUVVW"]
    leaves.write(tmp_path / "out.klv2")
    content = (tmp_path / "out.klv2").read_bytes()
    assert struct.unpack_from("<I", content, 4 + 4 * struct.unpack_from("<I", content)[0]) == (
        914_624,
    )
    assert Leaves.read(tmp_path / "out.klv2")._table == leaves._table


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (klv(NODES, [1, 2, 3, 4])[:-3], "length"),
        (klv(NODES, [1, 2, 3]), "4 leaves but 3 values"),
        (klv(NODES, [1, 2, float("nan"), 4]), "not a number"),
        (klv([LAST | 1, END | LAST | 1], [1]), "cycle"),
        (klv([LAST | 1, END | LAST | 9], [1]), "past its end"),
        (klv([LAST | 1, 40 << 24 | END | LAST], [1]), "tile set has only 27"),
    ],
    ids=range(6),
)
def test_a_damaged_file_is_refused(tmp_path, content, cause):
    with pytest.raises(MalformedError, match=rf"bad\.klv2.*{cause}"):
        Leaves.read(written(tmp_path, "bad.klv2", content))
