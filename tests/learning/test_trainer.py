import copy

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import Perceptron

from service.common.limits import Limits
from service.evaluation.metrics import count_training_errors
from service.learning import trainer as trainer_module
from service.learning.config import TrainingOptions
from service.learning.problem import build_problem
from service.learning.replay import Replay
from service.learning.trainer import Trainer
from service.tables.table import Table
from tests import reference
from tests.problems import AND, XOR, create_problem, generate_bodies, train_to_end

NUMBERS = {"exact": reference.to_fraction, "float64": float}
arithmetics = st.sampled_from(list(NUMBERS))


def to_floats(nested):
    return np.array(nested, dtype=float).tolist()


@given(generate_bodies(), arithmetics)
@settings(max_examples=500)
def test_any_mix_of_options_agrees_with_the_reference(body, arithmetic):
    expected = reference.train(**body, number_type=NUMBERS[arithmetic])
    trainer, result = train_to_end(**body, arithmetic=arithmetic)
    kept = result.model.weights.tolist()

    if arithmetic == "float64" and body["keep"] == "average":
        assert np.allclose(kept, to_floats(expected.final_weights), rtol=1e-15, atol=1e-28)
        expected.final_weights = kept
    assert kept == to_floats(expected.final_weights)
    assert result.converged == expected.converged
    assert (result.epoch_count, result.update_count) == (
        len(expected.mistakes),
        sum(expected.mistakes),
    )
    assert result.cycle == expected.cycle
    assert result.row_updates.tolist() == expected.row_updates
    predictions, _ = result.model.predict(trainer.problem.dataset.X)
    error_count = int((predictions != trainer.problem.dataset.targets).sum())
    assert (
        count_training_errors(trainer.problem, result.model)
        == error_count
        == expected.count_errors(expected.final_weights)
    )
    mistakes, end_weights = Replay(
        trainer.problem, trainer.trace, result.epoch_count
    ).compute_history(1, result.epoch_count)
    assert (mistakes.tolist(), end_weights.tolist()) == (
        expected.mistakes,
        to_floats(expected.epoch_end_weights),
    )


@given(generate_bodies(max_epochs=8), arithmetics, st.integers(0, 60), st.booleans())
@settings(max_examples=200)
def test_steps_from_any_point_agree_with_the_reference(body, arithmetic, skip, updated):
    expected = reference.train(**body, number_type=NUMBERS[arithmetic])
    trainer, result = train_to_end(**body, arithmetic=arithmetic)
    epoch, visit = divmod(skip, trainer.problem.visits_per_epoch)
    steps = Replay(trainer.problem, trainer.trace, result.epoch_count).iter_steps(
        epoch + 1, visit, updates_only=updated
    )
    expected_steps = [step for step in expected.steps[skip:] if step.updated or not updated]

    for step, reference_run in zip(steps, expected_steps, strict=True):
        x = expected.rows[reference_run.row]
        assert (step.epoch, step.row, step.updated) == (
            reference_run.epoch,
            reference_run.row,
            reference_run.updated,
        )
        assert step.weights.tolist() == to_floats(reference_run.after)
        assert step.scores.tolist() == to_floats(
            [reference.compute_score(v, x) for v in reference_run.before]
        )
        assert step.scores_after.tolist() == to_floats(
            [reference.compute_score(v, x) for v in reference_run.after]
        )
        assert step.prediction == reference.predict(reference_run.before, x, body.get("tie"))


@given(generate_bodies(max_epochs=6))
def test_an_update_moves_its_rows_score_by_the_step_times_the_squared_length(body):
    trainer, result = train_to_end(**body)
    for step in Replay(trainer.problem, trainer.trace, result.epoch_count).iter_steps(
        updates_only=True
    ):
        x = trainer.problem.features[step.row]
        changes = np.abs(step.scores_after - step.scores)
        expected = float(trainer.problem.step) * (x @ x + body["fit_bias"])
        assert changes.max() == pytest.approx(expected, abs=1e-12)
        assert changes[changes > 0] == pytest.approx(expected, abs=1e-12)


@given(generate_bodies(), arithmetics)
def test_a_run_resumed_after_every_chunk_ends_on_the_same_bits(body, arithmetic):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(trainer_module, "_OPERATIONS_PER_CHUNK", 200)
        uninterrupted, expected = train_to_end(**body, arithmetic=arithmetic)
        trainer = Trainer(uninterrupted.problem, count_row_updates=True)
        while not trainer.train(0):
            trainer.trace.cycle = None
            trainer = Trainer.from_checkpoint(
                trainer.problem, *copy.deepcopy((trainer.get_checkpoint(), trainer.trace))
            )
    result = trainer.get_result()
    assert result.model.weights.tobytes() == expected.model.weights.tobytes()
    assert (result.update_count, result.cycle) == (expected.update_count, expected.cycle)
    assert result.row_updates.tolist() == expected.row_updates.tolist()
    reference_run = reference.train(**body, number_type=NUMBERS[arithmetic])
    last_page = Replay(trainer.problem, trainer.trace, result.epoch_count).compute_history(
        result.epoch_count, 1
    )
    assert last_page[1].tolist() == to_floats(reference_run.epoch_end_weights[-1:])


@pytest.mark.parametrize("classes", [2, 5])
@pytest.mark.parametrize(
    ("row_count", "column_count"), [(300, 2), (500, 20), (200, 131), (3000, 40)]
)
@pytest.mark.parametrize("noise", [0, 1])
def test_float64_equals_scikit_learn_bit_for_bit(row_count, column_count, classes, noise):
    rng = np.random.default_rng(row_count)
    X = rng.normal(size=(row_count, column_count))
    scores = X @ rng.normal(size=(column_count, classes))
    y = (scores + noise * rng.normal(size=scores.shape)).argmax(axis=1)
    peer = Perceptron(shuffle=False, tol=None, max_iter=60, eta0=0.3).fit(X, y)
    _, result = train_to_end(X, y.tolist(), tie="mistake", max_epochs=60, learning_rate=0.3)
    assert result.model.weights.tobytes() == np.c_[peer.coef_, peer.intercept_].tobytes()


@pytest.mark.parametrize("keep", ["last", "average"])
@pytest.mark.parametrize("classes", [2, 3])
def test_exact_runs_stay_exact_when_scores_pass_53_bits(keep, classes):
    rng = np.random.default_rng(1)
    base = rng.integers(-(10**9), 10**9, size=(3, 3))
    X = (np.r_[base, base + rng.integers(-1, 2, size=(3, 3))] / 10**7).tolist()
    body = {"X": X, "y": [0, 1, classes - 1, 1, 0, 0], "max_epochs": 400, "keep": keep}
    body["multiclass"] = "argmax"
    _, result = train_to_end(**body, arithmetic="exact")
    assert result.model.weights.tolist() == to_floats(reference.train(**body).final_weights)


def test_a_cycle_is_extrapolated_to_max_epochs():
    trainer, result = train_to_end(**XOR, max_epochs=1_000_000)
    assert trainer.epoch < 100
    assert (result.epoch_count, result.update_count, result.cycle) == (1_000_000, 3_999_998, (2, 1))


def test_snapshots_become_sparser_as_a_run_grows(monkeypatch):
    monkeypatch.setattr(trainer_module, "_OPERATIONS_PER_CHUNK", 1)
    rng = np.random.default_rng(0)
    trainer, result = train_to_end(rng.normal(size=(30, 2)), [0, 1] * 15, max_epochs=20_000)
    assert result.epoch_count == 20_000
    assert len(trainer.trace.snapshots) < 1_600


def test_the_choice_of_arithmetic_ignores_max_epochs():
    for value, is_exact in [(0.1234567891, True), (0.123456789123, False)]:
        for max_epochs in (1, 1_000_000):
            assert (
                create_problem([[value], [1]], [0, 1], max_epochs=max_epochs).scaled.is_exact
                == is_exact
            )


def test_a_seed_gives_this_order_in_every_release():
    trainer, result = train_to_end([[0]] * 6, [0, 1] * 3, order="shuffle", seed=7, max_epochs=2)
    rows = [
        step.row for step in Replay(trainer.problem, trainer.trace, result.epoch_count).iter_steps()
    ]
    assert rows == [0, 5, 3, 1, 2, 4, 3, 1, 2, 4, 0, 5]


def test_standardize_trains_on_z_scores_and_reports_weights_for_raw_inputs():
    rng = np.random.default_rng(3)
    X = np.c_[rng.normal(size=(60, 2)) * [1000, 0.01] + [5000, 3], np.full(60, 0.1)]
    y = (X[:, 1] > 3).astype(int).tolist()
    Z = np.c_[(X[:, :2] - X[:, :2].mean(axis=0)) / X[:, :2].std(axis=0), np.zeros(60)]
    reference_run = reference.train(Z.tolist(), y, number_type=float)
    trainer, result = train_to_end(X, y, standardize=True)
    _, scores = result.model.predict(X)
    assert scores[:, 0] == pytest.approx(
        [reference.compute_score(reference_run.final_weights[0], z) for z in Z]
    )
    assert result.model.weights[0, 2] == 0
    assert count_training_errors(trainer.problem, result.model) == 0


def test_weights_that_are_correct_at_max_epochs_count_as_converged():
    assert train_to_end(**AND, max_epochs=5)[1].converged
    assert not train_to_end(**AND, max_epochs=4)[1].converged


def test_a_deviation_too_small_to_square_leaves_the_weights_finite():
    _, result = train_to_end([[0]] * 9 + [[3e-162]], [0] * 9 + [1], standardize=True, max_epochs=3)
    assert np.isfinite(result.model.weights).all()


@pytest.mark.parametrize(
    "options", [{}, {"degree": 2}, {"arithmetic": "float64"}, {"standardize": True}]
)
def test_training_never_modifies_its_table(options):
    X = np.random.default_rng(0).normal(size=(500, 3)).round(2)
    table = Table(X.copy(), [0, 1] * 250)
    trainer = Trainer(build_problem(table, TrainingOptions(max_epochs=3, **options), Limits()))
    trainer.train()
    assert trainer.problem.dataset.X is table.X
    assert table.X.tobytes() == X.tobytes()
