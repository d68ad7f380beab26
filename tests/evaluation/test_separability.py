import math
import subprocess
import sys
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn.datasets import load_breast_cancer, load_digits, load_iris

from service.evaluation import separability
from service.evaluation.separability import Separability, find_evidence, is_separable, solvers
from service.evaluation.separability.compute_budget import ComputeBudget
from service.evaluation.separability.inequalities import InequalitySystem
from service.evaluation.separability.verification import (
    find_basis_columns,
    verify_conflict,
    verify_separator,
)
from tests.problems import AND, XOR, create_problem, generate_bodies, train_to_end
from tests.reference import compute_score, expand_polynomial, to_fraction


def train_and_find_evidence(**body):
    trainer, result = train_to_end(**body)
    separable = is_separable(trainer.problem, result)
    evidence = find_evidence(trainer.problem, separable, result.last_weights)
    assert evidence.separable is separable
    assert Separability.model_validate_json(evidence.model_dump_json()) == evidence
    return evidence, result


class ReferenceProblem:
    """A /train body as constraints (row, {vector: sign}, strict). Shares no service code."""

    def __init__(self, body):
        self.body = body
        self.classes = body.get("classes") or sorted(set(body["y"]))
        self.vector_count = 1 if len(self.classes) == 2 else len(self.classes)
        self.is_argmax = body.get("multiclass") == "argmax" and self.vector_count > 1
        self.fit_bias = body.get("fit_bias", True)
        self.biases = np.broadcast_to(body.get("initial_bias", 0), self.vector_count).tolist()

    def get_features(self, i):
        return expand_polynomial(
            [to_fraction(v) for v in self.body["X"][i]], self.body.get("degree", 1)
        )

    def build_constraint(self, i, k):
        """`k` is the rival class under argmax, and otherwise the vector index."""
        true_class = self.classes.index(self.body["y"][i])
        if self.is_argmax:
            return i, {true_class: 1, k: -1}, k < true_class
        sign = 1 if true_class == k + (self.vector_count == 1) else -1
        tie_sign = {"positive": 1, "negative": -1, "mistake": 0}[self.body.get("tie", "positive")]
        return i, {k: sign}, sign != tie_sign

    def build_constraints(self, k=0):
        labels = list(enumerate(self.body["y"]))
        if not self.is_argmax:
            return [self.build_constraint(i, k) for i, _ in labels]
        rivals = list(enumerate(self.classes))
        return [self.build_constraint(i, r) for i, label in labels for r, c in rivals if c != label]

    def is_feasible(self, k):
        """Whether the strict constraints' maximum common slack, capped at 1, is positive."""
        width, matrix = len(self.get_features(0)) + 1, []
        for i, signs, strict in self.build_constraints(k):
            coefficients = np.zeros((self.vector_count, width))
            for vector, sign in signs.items():
                coefficients[vector] = sign * np.array([*self.get_features(i), 1], float)
            matrix.append([*-coefficients.ravel(), strict])
        unbounded, bounds = (None, None), []
        for bias in self.biases:
            bounds += [unbounded] * (width - 1) + [unbounded if self.fit_bias else (bias, bias)]
        objective = [0] * len(bounds) + [-1]
        result = linprog(objective, matrix, [0] * len(matrix), bounds=[*bounds, (0, 1)])
        return bool(result.success and -result.fun > 1e-7)

    def assert_valid(self, evidence):
        if evidence.per_class is None:
            return self.assert_valid_proof(evidence, 0)
        assert [item.label for item in evidence.per_class] == self.classes
        assert evidence.separable == all(item.separable for item in evidence.per_class)
        if evidence.separable:
            assert evidence.weights == [item.weights for item in evidence.per_class]
        for k, item in enumerate(evidence.per_class):
            self.assert_valid_proof(item, k)
        return None

    def assert_valid_proof(self, evidence, k):
        assert evidence.separable is not None
        (self.assert_valid_separator if evidence.separable else self.assert_valid_conflict)(
            evidence, k
        )

    def assert_valid_separator(self, evidence, k):
        assert evidence.rows is None and evidence.coefficients is None
        pairs = {k: (evidence.weights, evidence.bias)}
        if self.is_argmax:
            pairs = dict(enumerate(zip(evidence.weights, evidence.bias, strict=True)))
        vectors = {k: [to_fraction(v) for v in (*w, b)] for k, (w, b) in pairs.items()}
        assert self.fit_bias or all(b == self.biases[k] for k, (_, b) in pairs.items())
        rows, signed_scores = [self.get_features(i) for i in range(len(self.body["X"]))], []
        tolerance = 1e-12 if "nearest float64" in evidence.message else 0
        for i, signs, strict in self.build_constraints(k):
            signed_scores.append(
                sum(sign * compute_score(vectors[v], rows[i]) for v, sign in signs.items())
            )
            assert signed_scores[-1] > -tolerance or (
                signed_scores[-1] == 0 and not strict and evidence.margin == 0
            )
        if evidence.mistake_bound is None or tolerance:
            return
        x, v = np.array(rows, float), np.array(list(vectors.values()), float)
        if self.body.get("standardize"):
            means, deviations = x.mean(axis=0), np.where(np.ptp(x, axis=0), x.std(axis=0), 1)
            x = (x - means) / deviations
            v = np.column_stack((v[:, :-1] * deviations, v[:, -1] + v[:, :-1] @ means))
        radius = max(math.hypot(*row, self.fit_bias) for row in x) * math.sqrt(1 + self.is_argmax)
        margin = min(signed_scores) / math.hypot(*(v if self.fit_bias else v[:, :-1]).ravel())
        assert evidence.radius == pytest.approx(radius, rel=1e-6, abs=0)
        assert evidence.margin == pytest.approx(margin, rel=1e-5, abs=0)
        assert evidence.mistake_bound == pytest.approx((evidence.radius / evidence.margin) ** 2)

    def assert_valid_conflict(self, evidence, k):
        assert evidence.weights is None and evidence.mistake_bound is None
        assert min(evidence.coefficients) > 0
        rivals = (
            map(self.classes.index, evidence.rivals) if self.is_argmax else [k] * len(evidence.rows)
        )
        constraints = [
            self.build_constraint(i, r) for i, r in zip(evidence.rows, rivals, strict=True)
        ]
        total = np.zeros((self.vector_count, len(self.get_features(0)) + 1))
        magnitude = total.copy()
        for (i, signs, _), c in zip(constraints, evidence.coefficients, strict=True):
            for vector, sign in signs.items():
                term = c * np.array([*self.get_features(i), 1], float)
                total[vector] += sign * term
                magnitude[vector] += np.abs(term)
        cancelled = np.abs(total) <= 1e-9 * magnitude
        assert cancelled[:, :-1].all()
        has_strict = any(strict for *_, strict in constraints)
        if self.fit_bias:
            assert cancelled.all() and has_strict
        else:
            bias_residual = (
                total[:, -1] @ self.biases / (magnitude[:, -1] @ np.abs(self.biases) or 1)
            )
            assert bias_residual < -1e-9 or (bias_residual < 1e-9 and has_strict)


def find_verified_evidence(X, y, **options):
    body = {"X": np.asarray(X).tolist(), "y": np.asarray(y).tolist(), **options}
    evidence, result = train_and_find_evidence(**body)
    ReferenceProblem(body).assert_valid(evidence)
    assert evidence.mistake_bound is None or result.update_count <= evidence.mistake_bound
    return evidence


def assert_matches_linear_program(body):
    evidence, reference = find_verified_evidence(**body), ReferenceProblem(body)
    for k, item in enumerate(evidence.per_class or [evidence]):
        assert item.separable == reference.is_feasible(k)


@settings(max_examples=400)
@given(generate_bodies())
def test_every_result_has_valid_evidence_and_matches_a_linear_program(body):
    assert_matches_linear_program(body)


@settings(max_examples=150)
@given(generate_bodies(max_epochs=2))
def test_the_exact_solver_decides_when_the_float_solver_fails(body):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            solvers, "solve_min_norm", lambda A, *_: solvers.Candidate(None, np.zeros(len(A)))
        )
        assert_matches_linear_program(body)


@settings(max_examples=100)
@given(generate_bodies(), st.booleans())
def test_updates_from_zero_weights_never_exceed_the_mistake_bound(body, standardize):
    body = {name: value for name, value in body.items() if not name.startswith("initial_")}
    body |= {"max_epochs": 3000, "standardize": standardize and body["fit_bias"]}
    evidence = find_verified_evidence(**body)
    assert (evidence.mistake_bound is not None) == bool(evidence.separable and evidence.margin)


@pytest.mark.parametrize("seed", range(6))
def test_integer_grid_rows_with_ties_and_fixed_biases_are_decided(seed):
    rng = np.random.default_rng(seed)
    for _ in range(25):
        X, vector_count = rng.integers(-2, 3, (rng.integers(4, 150), 3)), rng.choice([1, 3])
        biases = rng.integers(-1, 2, vector_count) * rng.integers(2)
        scores = X @ rng.integers(-2, 3, (3, vector_count)) + biases
        y = scores.argmax(axis=1) if vector_count > 1 else 1 * (scores[:, 0] >= 0)
        y[0] = y[rng.integers(2)]
        body = {"X": X.tolist(), "y": y.tolist(), "classes": list(range(max(vector_count, 2)))}
        body |= {"initial_bias": biases.tolist() if vector_count > 1 else int(biases[0])}
        assert_matches_linear_program(
            body | {"fit_bias": False, "multiclass": "argmax", "max_epochs": 1}
        )


def test_104_boolean_functions_of_three_inputs_converge_and_the_rest_are_inseparable():
    X, converged = list(product([0, 1], repeat=3)), 0
    for y in product([0, 1], repeat=8):
        body = {"X": [list(row) for row in X], "y": y, "classes": [0, 1]}
        evidence, result = train_and_find_evidence(**body)
        ReferenceProblem(body).assert_valid(evidence)
        assert evidence.separable == result.converged
        converged += result.converged
    assert converged == 104


@pytest.mark.parametrize("max_epochs", [4, 1000])
def test_and_gets_the_textbook_separator_and_bound(max_epochs):
    evidence = find_verified_evidence(**AND, max_epochs=max_epochs)
    assert (evidence.weights, evidence.bias, evidence.mistake_bound) == ([2, 2], -3, 51)
    assert (evidence.margin, evidence.radius) == pytest.approx((17**-0.5, 3**0.5))


@pytest.mark.parametrize("options", [{}, {"order": "shuffle"}, {"arithmetic": "float64"}])
def test_xor_has_four_conflicting_rows_and_the_message_suggests_degree_2(options):
    evidence = find_verified_evidence(**XOR, **options)
    assert (evidence.rows, evidence.coefficients) == ([0, 1, 2, 3], [1, 1, 1, 1])
    assert "`degree=2`" in evidence.message and '`keep="best"`' in evidence.message
    assert find_verified_evidence(**XOR, **options, degree=2).separable


def test_a_tight_bound_is_not_rounded_below_the_update_count():
    evidence, result = train_and_find_evidence(
        X=np.eye(7) * 0.3, y=[1] * 7, fit_bias=False, tie="mistake"
    )
    assert result.update_count == evidence.mistake_bound == 7


def test_the_bound_is_null_for_a_run_that_did_not_start_at_zero():
    evidence = find_verified_evidence(**AND, initial_weights=[-500.0, 0.0])
    assert evidence.mistake_bound is None and "at most 51" in evidence.message


@pytest.mark.parametrize("bias", [0.0, 0.1])
def test_a_cycle_with_a_fixed_bias_does_not_imply_inseparability(bias):
    body = {"X": [[1], [-1]], "y": [1, 1], "initial_weights": [0.5], "initial_bias": bias}
    evidence, result = train_and_find_evidence(**body, fit_bias=False)
    assert result.cycle and evidence.separable and evidence.weights == [0]
    assert evidence.mistake_bound is None and (evidence.margin == 0) == (bias == 0)


def test_a_float64_cycle_does_not_imply_inseparability():
    evidence, result = train_and_find_evidence(
        **AND, initial_weights=[1e30, 1e30], initial_bias=1e30
    )
    assert result.cycle and evidence.separable


def test_a_run_that_only_rounding_separates_gets_no_margin():
    X, y = [[0.1, 0.2], [0.2, 0.1], [0.15, 0.15]], [0, 0, 1]
    initial = {"initial_weights": [1.0, 1.0], "initial_bias": -0.3, "tie": "negative"}
    assert find_verified_evidence(X, y, **initial).separable is False
    evidence, result = train_and_find_evidence(X=X, y=[1, 1, 0], **initial, arithmetic="float64")
    assert result.converged and evidence.weights == [1, 1]
    assert evidence.margin is None and "rounding" in evidence.message


@pytest.mark.parametrize("options", [{}, {"standardize": True}])
def test_breast_cancer_is_separable_though_the_run_oscillates(options):
    X, y = load_breast_cancer(return_X_y=True)
    assert not train_to_end(X, y.tolist(), **options)[1].converged
    evidence = find_verified_evidence(X, y, **options)
    assert evidence.separable and ("`standardize`" in evidence.message) == (not options)


def train_standardized(offset):
    """Return the evidence without and with `offset`, which leaves the z-scores unchanged."""
    X = (np.random.default_rng(6).normal(size=(30, 2)) * 500).round() * 2
    body = {"y": (X.sum(axis=1) > 0).tolist(), "standardize": True}
    return find_verified_evidence(X, **body), *train_and_find_evidence(X=X + offset, **body)


@pytest.mark.parametrize(("offset", "tolerance"), [(0, 1e-9), (1e9, 1e-5), (1e13, 0.1)])
def test_a_large_offset_keeps_a_standardized_margin_and_its_bound(offset, tolerance):
    expected, evidence, result = train_standardized(offset)
    assert evidence.separable
    assert 1 - tolerance <= evidence.margin / expected.margin <= 1 + 1e-9
    assert evidence.mistake_bound == pytest.approx(expected.mistake_bound, rel=3 * tolerance)
    assert result.update_count <= evidence.mistake_bound


@pytest.mark.parametrize("offset", [1e15, 1e16])
def test_an_offset_at_the_precision_limit_lowers_the_margin_and_raises_or_omits_the_bound(offset):
    expected, evidence, result = train_standardized(offset)
    assert evidence.separable and 0 <= evidence.margin < expected.margin
    if evidence.margin == 0:
        assert evidence.mistake_bound is None
    else:
        assert result.update_count <= expected.mistake_bound < evidence.mistake_bound


def test_virginica_is_not_separable_from_versicolor():
    X, y = load_iris(return_X_y=True)
    evidence = find_verified_evidence(X[y > 0], y[y > 0])
    assert evidence.separable is False and len(evidence.rows) <= 6
    assert [item.separable for item in find_verified_evidence(X, y).per_class] == [
        True,
        False,
        False,
    ]
    assert set(find_verified_evidence(X, y, multiclass="argmax").rivals) == {1, 2}


def test_only_eights_and_nines_are_inseparable_from_the_other_digits():
    X, y = load_digits(return_X_y=True)
    evidence, _ = train_and_find_evidence(X=X, y=y.tolist(), max_epochs=3)
    assert [item.label for item in evidence.per_class if not item.separable] == [8, 9]
    for item in evidence.per_class[8:]:
        ReferenceProblem({"X": X.tolist(), "y": y.tolist()}).assert_valid_proof(item, item.label)


@pytest.mark.parametrize("gap", [1e-6, 1e-10, 1e-13, 1e-15, 1e-16])
@pytest.mark.parametrize("side", [1, 0, -1])
def test_a_row_near_a_segment_is_assigned_to_its_exact_side(gap, side):
    X = [
        [0.1, 0.1],
        [0.7, 0.7],
        [0.9, 0.1],
        [0.3, float(Fraction(3, 10) + side * to_fraction(gap))],
    ]
    assert find_verified_evidence(X, [0, 0, 0, 1], order="shuffle", max_epochs=3).separable is (
        side > 0
    )


DISTORTIONS = {
    "unchanged": lambda X: X,
    "constant columns": lambda X: np.column_stack((X, 0 * X[:, 0], 0 * X[:, 0] + 0.7)),
    "collinear columns": lambda X: np.column_stack((X, X[:, 0], (X[:, 1] + X[:, 2]).round(3))),
    "extreme scales": lambda X: X * [1e-120, 1e-9, 1, 1e9, 1e100],
    "subnormal": lambda X: X * 1e-310,
    "large offset": lambda X: X + 1e11,
}


@pytest.mark.parametrize("distortion", DISTORTIONS)
@pytest.mark.parametrize("noise", [0, 1])
def test_degenerate_columns_and_duplicate_rows_do_not_change_the_result(distortion, noise):
    rng = np.random.default_rng(1)
    X = rng.normal(size=(120, 5)).round(3)
    y = X.sum(axis=1) + noise * rng.normal(size=120) > 0.3
    body = {"X": DISTORTIONS[distortion](X).tolist() * 2, "y": y.tolist() * 2, "max_epochs": 1}
    evidence, _ = train_and_find_evidence(**body)
    assert evidence.separable is (noise == 0)
    if distortion != "subnormal":  # Subnormal values leave the reference too little precision.
        ReferenceProblem(body).assert_valid(evidence)


def test_more_features_than_rows_are_separable_unless_duplicate_rows_differ_in_label():
    X, y = np.random.default_rng(2).normal(size=(12, 400)), [0, 1] * 6
    assert find_verified_evidence(X + 50, y, max_epochs=1).separable
    X[7] = X[2]
    evidence = find_verified_evidence(X, y, max_epochs=1)
    assert (evidence.rows, evidence.coefficients) == ([2, 7], [1, 1])


@pytest.mark.parametrize("shape", [(10_000, 20), (1500, 200)])
@pytest.mark.parametrize("noise", [0, 3])
def test_large_problems_are_decided(shape, noise):
    rng = np.random.default_rng(3)
    X = rng.normal(size=shape)
    y = X.sum(axis=1) + 3 * noise * rng.normal(size=len(X)) > 1
    evidence, _ = train_and_find_evidence(X=X, y=y.tolist(), max_epochs=1)
    assert evidence.separable is (noise == 0)
    signed_rows = np.column_stack((X, np.ones(len(X)))) * (2 * y[:, None] - 1)
    if noise:
        assert len(evidence.rows) <= shape[1] + 2
        assert np.abs(evidence.coefficients @ signed_rows[evidence.rows]).max() < 1e-12
    else:
        assert (signed_rows @ [*evidence.weights, evidence.bias]).min() > 0


def test_a_small_nonzero_residual_fails_conflict_verification():
    system = InequalitySystem(
        create_problem([[0, 0], [2, 2], [1, 1 + 1e-15], [5, 0]], [0, 0, 1, 0])
    )
    for c in ([1, 1, 2], [1, 1, 2, 1e-17]):
        assert not verify_conflict(
            system, np.arange(len(c)), np.array(c, float), ComputeBudget(1e9)
        )


def test_a_score_that_is_positive_only_by_rounding_fails_separator_verification():
    system = InequalitySystem(create_problem([[0.1, 0.2]], [1], tie="mistake"))
    assert 0.1 + 0.2 - 0.3 > 0
    assert not verify_separator(system, np.array([1, 1, -0.3]), ComputeBudget(1e9))


def test_separable_is_null_when_the_compute_budget_is_exceeded(monkeypatch):
    monkeypatch.setattr(separability, "DECISION_BUDGET", 1000)
    evidence, _ = train_and_find_evidence(**XOR, order="shuffle")
    assert evidence.model_dump(exclude_none=True).keys() == {"message"}
    assert (
        train_and_find_evidence(**XOR)[0].separable is False
    )  # An exact cycle consumes no budget.


def test_the_solvers_are_imported_only_on_demand():
    script = """if True:
        import sys
        from service.evaluation.separability import import_solvers
        assert not {"flint", "scipy.optimize"} & set(sys.modules)
        import_solvers()
        assert {"flint", "scipy.optimize"} <= set(sys.modules)"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_hundreds_of_one_hot_columns_are_decided():
    rng = np.random.default_rng(4)
    X = np.hstack([np.eye(25)[rng.integers(0, 25, 4000)] for _ in range(24)])
    trainer, result = train_to_end(X, rng.integers(0, 2, 4000).tolist(), max_epochs=1)
    assert is_separable(trainer.problem, result) is False


def test_a_nearly_dependent_column_is_not_dropped_from_a_conflict():
    rng = np.random.default_rng(5)
    X, y = rng.integers(0, 9, (60, 2)), rng.integers(0, 2, 60)
    X = np.column_stack((X, (X.sum(axis=1) + 1e-9 * y).round(9)))
    assert (
        find_basis_columns(system := InequalitySystem(create_problem(X, y.tolist())), X.round())
        is not None
    )
    assert find_basis_columns(system, X) is None
    assert find_verified_evidence(X, y, max_epochs=1).separable


def test_one_inseparable_class_pair_makes_a_large_argmax_problem_inseparable():
    X, y = load_digits(return_X_y=True)
    y[np.flatnonzero(y == 3)[::3]] = 8
    assert set(find_verified_evidence(X, y, multiclass="argmax", max_epochs=3).rivals) == {3, 8}


def test_label_noise_makes_the_digits_inseparable_under_argmax():
    X, y = load_digits(return_X_y=True)
    rng = np.random.default_rng(0)
    y = np.where(rng.random(len(y)) < 0.1, rng.integers(0, 10, len(y)), y)
    assert find_verified_evidence(X, y, multiclass="argmax", max_epochs=5).separable is False
