import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gearart.mechanics.physics import algebra
from gearart.mechanics.physics.algebra import at_least, compiled, cos, positive, sin, sqrt, symbols


def formula(x, y):
    bent = sin(x * y) / (2.5 + cos(x)) - 3 * (2 * (1 - y)) + 1 / sqrt(x * x + 1)
    return bent + at_least(x - 5, 0.0) * y + at_least(y + 5, 0.0) * positive(x + 5) * -x / 4


@given(st.floats(-3, 3), st.floats(-3, 3))
def test_both_ways_of_differentiating_match_differences(x, y):
    inputs, h = symbols(2), 1e-6
    result = formula(*inputs)
    forward = [row[0] for row in algebra.jacobian([result], inputs)]
    value, *slopes = compiled(inputs, [result, *forward, *algebra.gradient(result, inputs)])(x, y)
    differences = [formula(x + a, y + b) - formula(x - a, y - b) for a, b in ((h, 0), (0, h))]
    assert value == pytest.approx(formula(x, y))
    assert slopes == pytest.approx([d / (2 * h) for d in differences] * 2, abs=1e-6)


def test_a_formula_works_on_arrays_too():
    inputs, x = symbols(2), np.linspace(-7, 7, 9)
    (values,) = compiled(inputs, [formula(*inputs)], on_arrays=True)(x, x[::-1])
    assert values == pytest.approx([formula(a, -a) for a in x.tolist()])


@pytest.mark.parametrize("size", [1, 2, 7])
def test_the_solver_matches_numpy(size):
    rng = np.random.default_rng(size)
    root, right, inputs = rng.normal(size=(size, size)), rng.normal(size=size), symbols(size**2)
    matrix = root @ root.T + np.eye(size)
    solved = algebra.solver(np.reshape(inputs, (size, size)).tolist())(right.tolist())
    assert compiled(inputs, solved)(*matrix.ravel()) == pytest.approx(
        np.linalg.solve(matrix, right)
    )
