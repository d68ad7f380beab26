"""Real processes for tests, fault injection and benchmarks: the service and Postgres."""

import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil
import psycopg

EXECUTABLE = str(Path(sys.executable).with_name("perceptron"))
ALL_SCOPES = ("predict", "read", "write", "grade")


def reserve_port():
    """Return a free port, left in TIME_WAIT so that the kernel assigns it to no parallel test.

    A server that sets SO_REUSEADDR can still bind it.
    """
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = listener.getsockname()
        with socket.create_connection(address):
            listener.accept()[0].close()
        return address[1]


def wait_until(condition, timeout=60):
    """Poll `condition` and return its first truthy result."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, f"The condition is still false after {timeout} s."
        time.sleep(0.03)
    return result


def is_alive(process):
    """A zombie still holds its sockets and locks until its last thread has exited."""
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
    return False


class ServiceClient:
    """Requests through the httpx client `http`, which a subclass provides."""

    def train(self, headers=None, wait=60, **body):
        response = self.http.post("/train", params={"wait": wait}, json=body, headers=headers)
        assert response.is_success, response.text
        return response.json()


class Node(ServiceClient):
    """`perceptron serve` or `perceptron worker`. `settings` are fields of `Settings`."""

    def __init__(self, database_url, directory, command="serve", **settings):
        self.database_url, self.command, self.port = database_url, command, reserve_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log_file = Path(directory) / f"{command}-{self.port}.log"
        # On a loaded machine, a low-priority training thread could starve.
        defaults = {"bind": f"127.0.0.1:{self.port}", "web_workers": 1, "train_niceness": 0}
        settings = defaults | {"database_url": database_url} | settings
        self.env = {k: v for k, v in os.environ.items() if not k.startswith("PERCEPTRON_")}
        self.env |= {f"PERCEPTRON_{name.upper()}": str(value) for name, value in settings.items()}
        # The node has no TLS, and `verify` would load the CA bundle.
        self.http = httpx.Client(base_url=self.url, timeout=90, trust_env=False, verify=False)
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        self.http.close()

    def _spawn_process(self, arguments, stdout_path, stderr_path):
        """Start `perceptron` in a new process group, appending its output to the two files."""
        with stdout_path.open("a") as stdout, stderr_path.open("a") as stderr:
            return subprocess.Popen(
                [EXECUTABLE, *arguments],
                env=self.env,
                stdout=stdout,
                stderr=stderr,
                process_group=0,
            )

    def start(self, wait=True):
        self.process = self._spawn_process([self.command], self.log_file, self.log_file)
        return self.wait_until_ready() if wait else self

    def wait_until_ready(self):
        try:
            wait_until(self._is_ready, 180)
        except BaseException:
            self.kill()
            raise
        return self

    def _is_ready(self):
        assert self.process.poll() is None, self.log_file.read_text()
        if self.command == "worker":
            return bool(self.get_pids("worker"))
        with suppress(httpx.TransportError):
            return self.http.get("/health/ready").status_code == 200

    def stop(self):
        """Send SIGTERM and return the exit code."""
        if self.process.poll() is None:
            self.process.terminate()
        try:
            return self.process.wait(40)
        finally:
            self.kill()

    def kill(self):
        """Send SIGKILL to the process tree, and wait until it has released its port."""
        descendants = []
        with suppress(psutil.NoSuchProcess):
            descendants = psutil.Process(self.process.pid).children(recursive=True)
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        wait_until(lambda: not any(map(is_alive, descendants)))

    def read_log(self):
        lines = self.log_file.read_text().split("\n")[:-1]
        return [json.loads(line) for line in lines if line.startswith("{")]

    def get_pids(self, role):
        """Return the PIDs of the training workers ("worker") or gunicorn workers ("web")."""
        logged_pids = {entry["child"] for entry in self.read_log() if entry.get("role") == role}
        children = psutil.Process(self.process.pid).children()
        processes = [child for child in children if child.pid in logged_pids]
        if role == "web":
            processes = [worker for master in processes for worker in master.children()]
        return [process.pid for process in processes]

    def run_command(self, *arguments, expected_exit_code=0):
        """Run `perceptron` with this node's settings. Return stdout, or stderr of a failure."""
        with tempfile.TemporaryDirectory() as directory:
            stdout, stderr = Path(directory, "stdout"), Path(directory, "stderr")
            exit_code = self._spawn_process(arguments, stdout, stderr).wait()
            assert exit_code == expected_exit_code, stderr.read_text()
            return (stderr if exit_code else stdout).read_text().strip()

    def create_key(self, *scopes, space="default"):
        """Return the Authorization header of a new key. The default is every scope."""
        options = [f"--scope={scope}" for scope in scopes or ALL_SCOPES]
        key = self.run_command("key", "create", "--space", space, *options)
        return {"Authorization": f"Bearer {key}"}


def make_sqlite_url(directory):
    return f"sqlite:///{directory}/perceptron.sqlite"


def find_postgres_bin_directory():
    """Return the directory of initdb, or None. Debian does not put it on the PATH."""
    paths = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    return next((Path(path).resolve().parent for path in paths if path), None)


class Postgres:
    """A private server on loopback, in a temporary directory.

    Without `fsync`, commits still survive a crash of Postgres, though not one of the machine.
    """

    PASSWORD = "s3cret-of-the-database"

    def __init__(self, parent=None, fsync=True):
        self.port, self._fsync = reserve_port(), fsync
        self.directory = Path(tempfile.mkdtemp(prefix="perceptron-postgres-", dir=parent))
        # Postgres does not run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self.directory, self._user)

    def __enter__(self):
        (self.directory / "password").write_text(self.PASSWORD)
        auth = ["--username=perceptron", "--pwfile=password", "--auth=scram-sha-256"]
        self._run_program(
            "initdb", "--pgdata=data", "--encoding=UTF8", "--no-locale", "--no-sync", *auth
        )
        self.start()
        return self

    def __exit__(self, *_):
        with suppress(subprocess.CalledProcessError):
            self.stop("immediate")
        shutil.rmtree(self.directory)

    def _run_program(self, program, *arguments):
        command = [find_postgres_bin_directory() / program, *arguments]
        subprocess.run(
            command, cwd=self.directory, user=self._user, check=True, capture_output=True
        )

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k '' -c fsync={self._fsync}"
        self._run_program("pg_ctl", "start", "--pgdata=data", "--log=log", "--wait", "-o", options)

    def stop(self, mode="fast"):
        self._run_program("pg_ctl", "stop", "--pgdata=data", f"--mode={mode}", "--wait")

    @contextmanager
    def suspend_temporarily(self):
        """Simulate a paused container: connections stay open but get no response."""
        pid = (self.directory / "data" / "postmaster.pid").read_text().split()[0]
        parent = psutil.Process(int(pid))
        parent.suspend()
        processes = [*parent.children(), parent]
        try:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
            yield
        finally:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    @contextmanager
    def stop_temporarily(self):
        self.stop("immediate")
        yield
        self.start()

    def get_url(self, database):
        return f"postgresql://perceptron:{self.PASSWORD}@127.0.0.1:{self.port}/{database}"

    def execute_statements(self, *statements):
        """Run each as the superuser, outside a transaction."""
        with psycopg.connect(self.get_url("postgres"), autocommit=True) as connection:
            for statement in statements:
                connection.execute(statement)

    def create_database(self):
        """Return the URL of a new, empty database."""
        name = f"test_{secrets.token_hex(4)}"
        self.execute_statements(f"CREATE DATABASE {name}")
        return self.get_url(name)
