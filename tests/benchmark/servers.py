"""The benchmark's own PostgreSQL, Redis, Celery worker and gunicorn, on loopback."""

import os
import resource
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

# What docs/manual/performance.md advises for a register of this size. Commits are synced to disk as usual.
POSTGRESQL_SETTINGS = {"shared_buffers": "1GB", "max_wal_size": "4GB", "random_page_cost": "1.1", "jit": "off"}
MEMORY_CAP = 2 * 10**9  # of `dengji serve`


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def process(*command, port=None, **options):
    child = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, **options)
    try:
        while port and child.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.05)
        assert child.poll() is None, f"{command[0]} stopped"
        yield child
    finally:
        child.terminate()
        child.wait()


@contextmanager
def postgresql(folder):
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda path: float(path.parent.name))
    programs = debian[-1] if debian else Path(shutil.which("pg_ctl") or sys.exit("Install PostgreSQL first.")).parent
    owner = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
    folder.mkdir()
    if owner:
        folder.parent.chmod(0o755)
        shutil.chown(folder, owner)

    def run(program, *args):
        subprocess.run([programs / program, "-D", folder, *args], user=owner, cwd="/", check=True, capture_output=True)

    port = free_port()
    settings = " ".join(f"-c {name}={value}" for name, value in POSTGRESQL_SETTINGS.items())
    run("initdb", "-U", "dengji", "--auth", "trust", "--encoding", "UTF8", "--locale", "C.UTF-8")
    run("pg_ctl", "--wait", "-l", folder / "log", "-o", f"-h 127.0.0.1 -p {port} -k {folder} {settings}", "start")
    try:
        yield f"postgres://dengji@127.0.0.1:{port}/postgres"
    finally:
        run("pg_ctl", "-m", "immediate", "stop")


@contextmanager
def redis(folder):
    port = free_port()
    with process("redis-server", "--bind", "127.0.0.1", "--port", port, "--save", "", "--dir", folder, port=port):
        yield f"redis://127.0.0.1:{port}/0"


@contextmanager
def worker():
    """A fresh one, so that its peak memory is that of the job. Yields a function that reads the peak."""
    from federation.celery import app

    command = ("-m", "celery", "--app", "federation.celery", "worker", "--concurrency", 1, "--without-mingle")
    with process(sys.executable, *command, env=os.environ | {"C_FORCE_ROOT": "1"}, stderr=subprocess.DEVNULL) as parent:
        while not app.control.ping(timeout=0.2):
            assert parent.poll() is None, "the worker stopped"
        (child,) = Path(f"/proc/{parent.pid}/task/{parent.pid}/children").read_text().split()
        yield lambda: peak_memory(child)


def peak_memory(pid):
    """In bytes; 0 once the process has ended."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 if "VmHWM:" in status else 0


@contextmanager
def gunicorn(application="federation.wsgi", **environment):
    port = free_port()
    command = ("-m", "gunicorn", "--workers", 2, "--bind", f"127.0.0.1:{port}", "--log-level", "warning")
    with process(sys.executable, *command, application, port=port, env=os.environ | environment):
        yield port


@contextmanager
def serve(*flags, **environment):
    """Plain `dengji serve`, which runs its own jobs. Yields its port, and a function that reads its peak memory."""
    port, environment = free_port(), os.environ | {"CELERY_BROKER_URL": ""} | environment
    command = (sys.executable, "manage.py", "serve", "--port", port, *flags)
    with process(*command, port=port, env=environment, stderr=subprocess.DEVNULL) as server:
        resource.prlimit(server.pid, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
        yield port, lambda: peak_memory(server.pid)
