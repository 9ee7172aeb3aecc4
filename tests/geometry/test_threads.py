import numpy as np

from gearart.geometry.threads import join_strokes


def test_strokes_that_meet_at_a_crossing_go_straight_on():
    arms = [np.array([end, 0]) for end in (1, 1j, -1, -1j)]
    threads = join_strokes([arms[0], arms[1][::-1], arms[3], arms[2], arms[0][::-1]], 0.1)
    assert [(t.line[0] + t.line[-1], t.closed) for t in threads] == [(0, False)] * 2


def test_ends_join_only_within_the_gap():
    hook = np.array([0, 1, 1 + 1j, 1j, 0.2j])
    assert [join_strokes([hook], gap)[0].closed for gap in (0.1, 0.3)] == [False, True]
