"""Drops root privileges, calls a submission's `train`, and writes the result to stdout as JSON."""

import json
import os
import resource
import sys
from contextlib import suppress
from pathlib import Path
from types import ModuleType

with suppress(ImportError):
    import numpy  # noqa: F401  Imported first: its directory may be readable only by root.

RESOURCE_LIMITS = {
    resource.RLIMIT_NPROC: 64,
    resource.RLIMIT_FSIZE: 2**25,
    resource.RLIMIT_DATA: 2**30,
}


def drop_privileges(uid):
    for resource_id, max_value in RESOURCE_LIMITS.items():
        resource.setrlimit(resource_id, (max_value, max_value))
    os.setgroups([])
    os.setgid(uid)
    os.setuid(uid)


def to_json_value(value):
    """Convert a NumPy array, a NumPy scalar or a fraction to a JSON-serializable value."""
    return value.tolist() if hasattr(value, "tolist") else float(value)


submission_path, problem, uid = sys.argv[1], json.loads(sys.argv[2]), int(sys.argv[3])
if os.geteuid() == 0:
    drop_privileges(uid)
with open(os.dup(1), "w") as answer_file:
    os.dup2(2, 1)  # Redirect stdout to stderr, so that printing cannot corrupt the answer.
    module = sys.modules["submission"] = ModuleType("submission")
    exec(compile(Path(submission_path).read_bytes(), submission_path, "exec"), vars(module))
    answer = module.train(problem["X"], problem["y"], problem["max_epochs"])
    if answer is None:
        sys.exit("`train` returned nothing.")
    answer_file.write(json.dumps(answer, default=to_json_value))
os._exit(0)  # Do not wait for threads that the submission left running.
