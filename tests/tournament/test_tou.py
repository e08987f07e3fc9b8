from directing import Run
from event_files import read, records

from tilewright.tournament.files.exporting import export


def test_tou_columns_may_hold_short_scores_and_every_kind_of_bye():
    cells = " 2 50  +2 2001   1 1350   1 1000   1 0000   1   50   1"
    text = f"*N01.02.2031 X\n*A\n{'Team 2':20}{cells}\n{'Bb':20}    9   1\n*** END OF FILE ***"
    assert records(read("a.tou", text).event, 6)["team 2"] == (3.5, 1.5, 91)


def test_three_figure_opponents_survive_a_tou_file():
    run = Run(120, 1).finish()
    assert records(read("a.tou", export(run.event, "tou").content).event) == records(run.event)
