import os
import shutil
import subprocess
import sys
from pathlib import Path

import service

DIGEST_PROGRAM = """
import hashlib
import numpy as np
from tests.problems import train_to_end

rng, digest = np.random.default_rng(0), hashlib.sha256()
X = rng.integers(-9, 9, size=(200, 27)) / 10
for classes in (2, 4):
    y = rng.integers(classes, size=200).tolist()
    for options in (
        {"arithmetic": "float64", "learning_rate": 0.1, "keep": "average"},
        {"multiclass": "argmax", "keep": "best", "order": "shuffle"},
        {"standardize": True, "degree": 2},
    ):
        model = train_to_end(X, y, max_epochs=30, **options)[1].model
        digest.update(model.weights.tobytes() + model.predict(X)[1].tobytes())
print(digest.hexdigest())
"""

LATE_COMPILATION_PROGRAM = """
import sys
import numpy as np
from hypothesis import given, settings
from numba.core.dispatcher import Dispatcher
from service.learning.replay import Replay
from service.evaluation.summary import summarize_run
from service.server.warm_up import warm_up_kernels
from tests.problems import generate_bodies, train_to_end

def list_signatures():
    modules = [module for name, module in sys.modules.items() if name.startswith("service.")]
    found = (value for module in modules for value in vars(module).values())
    return {(f.__name__, s) for f in found if isinstance(f, Dispatcher) for s in f.signatures}

@given(generate_bodies())
@settings(derandomize=True, deadline=None, database=None)
def exercise_kernels(body):
    for arithmetic in ("exact", "float64"):
        trainer, result = train_to_end(**body, arithmetic=arithmetic)
        summarize_run(trainer, result, 0).model.predict(trainer.problem.dataset.X)
        replay = Replay(trainer.problem, trainer.trace, result.epoch_count)
        replay.compute_history(1, result.epoch_count)
        next(replay.iter_steps())

warm_up_kernels()
before = list_signatures()
exercise_kernels()
print(sorted(map(str, list_signatures() - before)))
"""


def run_program(program, **environment):
    command = [sys.executable, "-c", program]
    return subprocess.check_output(command, env=os.environ | environment, text=True).strip()


def test_a_processor_without_wide_vectors_or_fma_gives_the_same_bits(tmp_path):
    generic = {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": str(tmp_path)}
    assert run_program(DIGEST_PROGRAM, **generic) == run_program(DIGEST_PROGRAM)


def test_nothing_is_left_to_compile_after_the_warm_up():
    assert run_program(LATE_COMPILATION_PROGRAM) == "[]"


def test_a_cached_kernel_is_dropped_when_a_file_that_it_calls_changes(tmp_path, monkeypatch):
    ignored = shutil.ignore_patterns("__pycache__")
    package = shutil.copytree(Path(service.__file__).parent, tmp_path / "service", ignore=ignored)
    monkeypatch.chdir(tmp_path)
    program = (
        "import numpy as np; from service.learning.exact.double_double import *; "
        "low = np.zeros(1); accumulate_products(np.zeros(1), low, 0.1, np.array([3.0])); "
        "print(low[0] == 0)"
    )
    assert run_program(program) == "False"
    simd = package / "learning" / "simd.py"
    fused = '_call_llvm(builder, "llvm.fma.f64", _DOUBLE, *args)'
    simd.write_text(simd.read_text().replace(fused, "_DOUBLE(0.0)"))
    assert run_program(program) == "True"
