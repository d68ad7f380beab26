"""Runs a submission in a subprocess: as an unprivileged user, if started by root on Linux."""

import ctypes
import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

PR_SET_CHILD_SUBREAPER, PR_SET_NO_NEW_PRIVS = 36, 38


class SubmissionError(Exception):
    """The submission produced no answer. The message is shown to the student."""


def run_submission(submission_path, problem, timeout_seconds):
    """Return the result of the submission's `train`."""
    # A symlink could point to the file that contains the API key.
    if submission_path.is_symlink() or not submission_path.is_file():
        raise SubmissionError(f"Submit a file named {submission_path.name}.")
    with (
        TemporaryDirectory() as home_directory,
        TemporaryFile() as stdout_file,
        TemporaryFile() as stderr_file,
    ):
        submission_copy = Path(home_directory, submission_path.name)
        submission_copy.write_bytes(submission_path.read_bytes())
        command = [sys.executable, "-Iu", Path(__file__).resolve().with_name("call_student.py")]
        process = subprocess.Popen(
            [
                *command,
                submission_copy.name,
                json.dumps(problem),
                str(_prepare_sandbox(home_directory, submission_copy)),
            ],
            cwd=home_directory,
            env={
                "PATH": os.defpath,
                "HOME": home_directory,
                "USER": "student",
                "OMP_NUM_THREADS": "1",
            },
            stdin=subprocess.DEVNULL,
            stdout=stdout_file,
            stderr=stderr_file,
            start_new_session=True,
        )
        try:
            process.wait(timeout_seconds)
        except subprocess.TimeoutExpired:
            raise SubmissionError(
                f"Your code did not finish in {timeout_seconds} seconds."
            ) from None
        finally:
            process.kill()
            process.wait()
            _kill_descendants()
        stdout_file.seek(0)
        stderr_file.seek(0)
        try:
            return json.load(stdout_file)
        except (ValueError, RecursionError):
            stderr_tail = stderr_file.read()[-2000:].decode(errors="replace")
            if "ModuleNotFoundError" in stderr_tail:
                _check_stdlib_is_readable()
            reason = stderr_tail or "It exited before `train` returned."
            raise SubmissionError(f"Your code failed.\n{reason}") from None


def _check_stdlib_is_readable():
    """An unreadable standard library is a setup error, and must not give a student a score of 0."""
    stdlib_module = Path(os.__file__).resolve()
    if os.geteuid() == 0 and not all(
        directory.stat().st_mode & 0o001 for directory in stdlib_module.parents
    ):
        sys.exit(f"A submission cannot import from {stdlib_module.parent}. Use another python3.")


def _prepare_sandbox(*owned_paths):
    """Return the UID that runs the submission. As root, also make it the owner of `owned_paths`."""
    if os.geteuid() != 0:
        return os.geteuid()
    # Adopt orphaned descendants, and stop setuid programs such as sudo from raising privileges.
    for option in (PR_SET_CHILD_SUBREAPER, PR_SET_NO_NEW_PRIVS):
        if ctypes.CDLL(None).prctl(option, *map(ctypes.c_ulong, (1, 0, 0, 0))):
            sys.exit(f"This system cannot sandbox a submission: prctl option {option} failed.")
    uid = 50_000 + os.getpid() % 10_000  # Has no account, and differs between concurrent runs.
    for path in owned_paths:
        os.chown(path, uid, uid)
    return uid


def _kill_descendants():
    """Reap only at the end: zombies count against RLIMIT_NPROC, which bounds further forks."""
    killed_pids = set()
    while child_pids := set(_iter_child_pids()) - killed_pids:
        for pid in child_pids:
            os.kill(pid, signal.SIGKILL)
            os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
        killed_pids |= child_pids
    for pid in killed_pids:
        os.waitpid(pid, 0)


def _iter_child_pids():
    for stat_path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            if int(stat_path.read_bytes().rpartition(b")")[2].split()[1]) == os.getpid():
                yield int(stat_path.parent.name)
