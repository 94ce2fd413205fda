import numpy as np
import pytest

from engine.native.tree import Tree, some_pairs


@pytest.mark.parametrize(
    ("count", "limit", "expected"),
    [(0, 9, 0), (1, 9, 0), (5, 10, 10), (5, 9, 9), (300, 44_000, 44_000), (100_000, 5000, 5000)],
)
def test_pairs_are_distinct_and_in_range(count, limit, expected):
    pairs = some_pairs(count, limit, seed=3).tolist()
    assert len(pairs) == len({(i, j) for i, j in pairs if 0 <= i < j < count}) == expected
    assert pairs == some_pairs(count, limit, seed=3).tolist()


def test_pairs_of_equal_points_are_left_out():
    assert len(Tree([[0, 0], [0, 0], [1, 2]], some_pairs(3, 9))) == 2
    assert len(Tree(np.empty((40, 0)), some_pairs(40, 99))) == 0
    assert len(Tree(np.empty((0, 3)), [])) == 0


@pytest.mark.parametrize(
    "arguments",
    [
        {"pairs": [[0, 2]]},
        {"pairs": [[-1, 0]]},
        {"pairs": [0, 1]},
        {"pairs": [[0.0, 1.0]]},
        {"pairs": [[0, 1]], "branches": 65},
        {"pairs": [[0, 1]], "leaf_size": 0},
    ],
)
def test_refuses_what_c_would_trust(arguments):
    with pytest.raises(ValueError, match=r"pairs must|branches"):
        Tree([[0], [1]], **arguments)
