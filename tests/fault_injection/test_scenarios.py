"""The short form of each scenario, and how a bound is enforced."""

import math

import pytest
from click.testing import CliRunner

from tests.fault_injection.__main__ import main
from tests.fault_injection.environment import BoundExceededError, Environment
from tests.fault_injection.scenarios import CASES, SCENARIOS


@pytest.mark.parametrize(("name", "database"), CASES)
def test_the_short_scenario_passes_within_its_bounds(name, database, tmp_path, request):
    fixture = "private_postgres" if name == "database_restart" else "postgres"
    postgres = request.getfixturevalue(fixture) if database == "postgres" else None
    environment = Environment(tmp_path, postgres, seed=1, is_full=False)
    environment.run_scenario(SCENARIOS[name])
    print(*environment.measurements, sep="\n")  # Shown by `pytest -rP`.
    assert environment.measurements


def test_the_short_form_enforces_every_bound_except_those_on_time(tmp_path):
    def run_bound_checks(environment):
        environment.check_bound("over", 11, 10)
        environment.check_bound("equal", 10, 10)
        environment.check_time_bound("seconds", 11, 10)
        environment.check_bound("undefined", math.nan, 10)

    with pytest.raises(BoundExceededError) as raised:
        Environment(tmp_path, None, seed=1, is_full=False).run_scenario(run_bound_checks)
    assert str(raised.value) == "over: 11 (EXCEEDS 10); undefined: nan (EXCEEDS 10)"


def test_a_memory_scenario_fails_if_the_service_exceeds_its_bound(tmp_path, monkeypatch):
    monkeypatch.setattr("tests.fault_injection.large_requests.MAX_BYTES_PER_ROW", 1)
    with pytest.raises(BoundExceededError, match="web: bytes per row"):
        Environment(tmp_path, None, seed=1, is_full=False).run_scenario(SCENARIOS["memory_growth"])


@pytest.mark.parametrize(
    ("scenario", "exit_code", "outcome"),
    [
        (lambda environment: environment.check_time_bound("seconds", 1, 1), 0, "passed"),
        (lambda environment: environment.check_time_bound("seconds", 2, 1), 1, "EXCEEDED A BOUND"),
        (lambda environment: environment.check_bound("MiB", 2, 1), 1, "EXCEEDED A BOUND"),
        (lambda _: 1 / 0, 1, "FAILED"),
    ],
)
def test_the_command_reports_the_outcome_in_its_exit_code(
    scenario, exit_code, outcome, monkeypatch
):
    monkeypatch.setitem(SCENARIOS, "process_kills", scenario)
    result = CliRunner().invoke(main, ["process_kills", "--database=sqlite"])
    assert result.exit_code == exit_code
    assert f"process_kills on sqlite, seed 1: {outcome} in" in result.stdout
