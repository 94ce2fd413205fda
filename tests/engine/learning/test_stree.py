from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from engine.learning.stree import STree

METHODS = pytest.mark.parametrize("method", ["caps", "window"])

LAYOUTS = {
    "normal": lambda rng, shape: rng.normal(size=shape),
    "duplicates and zeros": lambda rng, shape: rng.integers(-1, 2, shape).astype(float),
    "huge offset": lambda rng, shape: 1e13 + rng.normal(size=shape),
    "tiny": lambda rng, shape: 1e-300 * rng.normal(size=shape),
    "huge": lambda rng, shape: 1e300 * rng.normal(size=shape),
    "outliers": lambda rng, shape: rng.standard_cauchy(shape) ** 3,
    "rows of all scales": lambda rng, shape: (
        rng.normal(size=shape) * 10 ** rng.uniform(-200, 200, (shape[0], 1))
    ),
    "columns of all scales": lambda rng, shape: rng.random(shape) * 1e3 ** np.arange(shape[1]),
    "near duplicates": lambda rng, shape: rng.integers(1, 3, shape) + 1e-15 * rng.random(shape),
    "line": lambda rng, shape: np.outer(rng.normal(size=shape[0]), rng.normal(size=shape[1])),
}


def cosines(points, pairs, direction):
    differences = points[pairs[:, 0]] - points[pairs[:, 1]]
    differences /= np.abs(differences).max(axis=1, keepdims=True)
    lengths = np.linalg.norm(differences, axis=1) * np.linalg.norm(direction)
    return np.abs(differences @ direction) / lengths


def assert_agrees_with_a_scan(tree, points, direction, k, asked=(), allowed=None):
    i, j = np.triu_indices(len(points), 1)
    usable = np.ones((len(points), len(points)), dtype=bool)
    for a, b in asked:
        usable[a, b] = usable[b, a] = False
    if allowed is not None:
        usable &= np.outer(allowed, allowed)
    usable[i, j] &= (points[i] != points[j]).any(axis=1)
    candidates = np.column_stack([i, j])[usable[i, j]]
    expected = np.sort(cosines(points, candidates, direction))[:k]

    found = tree.orthogonal(direction, k, asked=asked, allowed=allowed)
    assert len({(a, b) for a, b in found.tolist() if a < b and usable[a, b]}) == len(expected)
    assert cosines(points, found, direction) == pytest.approx(expected, abs=2e-15, rel=0)


@METHODS
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dims", [1, 2, 3, 10, 33])
def test_agrees_with_a_full_scan(method, layout, dims):
    rng = np.random.default_rng(dims)
    for count in (0, 1, 2, 9, 33, 130):
        points = LAYOUTS[layout](rng, (count, dims))
        tree = STree(points, method, cap_rounds=count % 4)
        for k in (1, 7, 600):
            assert_agrees_with_a_scan(tree, points, rng.normal(size=dims), k)
        assert_agrees_with_a_scan(tree, points, np.eye(dims)[0], 3)


@METHODS
@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(data=st.data(), count=st.integers(1, 40), dims=st.integers(1, 5), k=st.integers(0, 30))
def test_skips_asked_pairs_and_excluded_items(method, data, count, dims, k):
    numbers = st.integers(-2, 2).map(float) | st.floats(-1e6, 1e6, width=32)
    points = data.draw(arrays(float, (count, dims), elements=numbers))
    direction = data.draw(arrays(float, dims, elements=numbers).filter(np.any))
    tree = STree(points, method)
    asked = tree.orthogonal(direction, data.draw(st.integers(0, 9)))[:, ::-1]
    allowed = ~data.draw(arrays(bool, count))
    assert_agrees_with_a_scan(tree, points, direction, k, asked, allowed)


def test_the_plane_at_a_size_where_caps_are_narrower_than_single_precision():
    rng = np.random.default_rng(0)
    points = rng.random((1000, 2))
    caps, window = STree(points, "caps"), STree(points, "window")
    for direction in rng.normal(size=(300, 2)):
        assert caps.orthogonal(direction, 3).tolist() == window.orthogonal(direction, 3).tolist()


@pytest.mark.parametrize("dims", [2, 10])
def test_finds_a_planted_pair_among_100_000_items(dims):
    rng = np.random.default_rng(dims)
    points, direction = rng.normal(size=(100_000, dims)), rng.normal(size=dims)
    points[5] = 1e9  # An outlier must not widen every window.
    step = rng.normal(0, 3, dims)
    points[99_000] = points[17] + step - direction * (step @ direction) / (direction @ direction)
    assert STree(points).orthogonal(direction).tolist() == [[17, 99_000]]


@pytest.mark.parametrize("dims", [1, 3])
def test_billions_of_ties_are_not_all_visited(dims):
    rng = np.random.default_rng(0)
    for points in (rng.integers(0, 3, (100_000, dims)), rng.integers(0, 10**6, (100_000, dims))):
        points[:, 0] %= 10**6 if dims == 1 else 2
        found = STree(points).orthogonal(np.eye(dims)[0], 4)
        assert cosines(points.astype(float), found, np.eye(dims)[0]).tolist() == [dims == 1] * 4


@METHODS
def test_threads_share_a_tree(method):
    rng = np.random.default_rng(0)
    tree, directions = STree(rng.normal(size=(200, 4)), method), rng.normal(size=(200, 4))
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(tree.orthogonal, directions))
    assert np.array_equal(together, [tree.orthogonal(direction) for direction in directions])


def test_takes_any_array_layout_and_keeps_its_own_copy():
    points = np.asfortranarray([[0, 0], [5, 1], [0, 3]], dtype=np.float32)
    tree = STree(points)
    points[:] = 0
    assert tree.orthogonal([1e-320, 0]).tolist() == [[0, 2]]
    assert tree.orthogonal(np.array([0, 9, 1e308])[::2], np.int8(1)).tolist() == [[0, 1]]
    assert tree.orthogonal((1, 0), k=10**30).shape == (3, 2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"points": [1, 2]}, "shape"),
        ({"points": [[1, 2], [3]]}, "real numbers"),
        ({"points": [["1", "2"]]}, "real numbers"),
        ({"points": [[1j, 2]]}, "real numbers"),
        ({"points": [[1, 2], [3, np.inf]]}, "row 1"),
        ({"points": [[None, 2]]}, "row 0"),
        ({"points": [[1, 2]], "method": "scan"}, "method"),
        ({"points": [[1, 2]], "cap_rounds": -1}, "rounds"),
        ({"points": np.zeros((100_000, 2)), "method": "caps"}, "1 GB"),
    ],
)
def test_bad_points_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        STree(**arguments)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"direction": [1, 2, 3]}, "shape"),
        ({"direction": [0, 0]}, "not zero"),
        ({"direction": [1, np.nan]}, "finite"),
        ({"direction": [1, np.inf]}, "finite"),
        ({"k": -1}, "k must"),
        ({"k": 1.5}, "k must"),
        ({"asked": [[0, 2]]}, "row numbers"),
        ({"allowed": [True]}, "2 booleans"),
        ({"allowed": [0, 1]}, "2 booleans"),
    ],
)
def test_bad_queries_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        STree([[0, 0], [1, 1]]).orthogonal(**{"direction": [1, 0]} | arguments)
