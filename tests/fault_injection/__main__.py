"""The full scenarios: python -m tests.fault_injection [SCENARIO]... See docs/operations.md."""

import sys
import tempfile
import time
import traceback
from contextlib import nullcontext
from pathlib import Path

import click

from tests.fault_injection.environment import BoundExceededError, Environment
from tests.fault_injection.scenarios import CASES, SCENARIOS
from tests.servers import Postgres


def _run_case(name, database, seed):
    """Print the outcome and the measurements, and return whether the scenario passed."""
    start_time = time.monotonic()
    with (
        tempfile.TemporaryDirectory(prefix="perceptron-faults-") as directory,
        Postgres() if database == "postgres" else nullcontext() as postgres,
    ):
        environment = Environment(Path(directory), postgres, seed, is_full=True)
        try:
            environment.run_scenario(SCENARIOS[name])
            outcome = "passed"
        except BoundExceededError:
            outcome = "EXCEEDED A BOUND"
        except Exception:
            traceback.print_exc()
            outcome = "FAILED"
    elapsed = time.monotonic() - start_time
    click.echo(f"{name} on {database}, seed {seed}: {outcome} in {elapsed:.0f} s")
    for measurement in environment.measurements:
        click.echo(f"  {measurement}")
    return outcome == "passed"


@click.command()
@click.argument("names", type=click.Choice(list(SCENARIOS)), nargs=-1)
@click.option("--database", type=click.Choice(["sqlite", "postgres"]), help="Default: both.")
@click.option("--seed", default=1, show_default=True)
def main(names, database, seed):
    """Run these scenarios, or all of them."""
    cases = [(n, d) for n, d in CASES if n in (names or SCENARIOS) and database in (d, None)]
    if not cases:
        raise click.UsageError(f"--database sqlite does not support {', '.join(names)}.")
    outcomes = [_run_case(*case, seed) for case in cases]
    sys.exit(0 if all(outcomes) else 1)


if __name__ == "__main__":
    main()
