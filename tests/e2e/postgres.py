"""PostgreSQL clusters of the tests' own, each in a temporary folder and on a free port."""

import atexit
import os
import pwd
import shutil
import signal
import subprocess
import tempfile
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from urllib.parse import quote

from programs import PATIENCE, call, reserved_port, wait_for

# Debian keeps them off the path, in a folder for each version.
VERSIONS = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda p: float(p.parts[4]))
PROGRAMS = (VERSIONS[-1] if VERSIONS else Path(shutil.which("initdb") or "initdb")).parent
PASSWORD = "sw0rdfish"
# The tests kill processes and not the machine, so nothing needs to reach the disk. They connect
# often, and SCRAM is slow by design.
SETTINGS = {"fsync": "off", "shared_buffers": "32MB", "max_connections": 200,
            "dynamic_shared_memory_type": "mmap", "wal_init_zero": "off",
            "password_encryption": "md5"}


class Cluster:
    """Started again, it keeps its data and its port. Use it in a `with`, which starts it.

    `settings` are PostgreSQL's. `launcher` goes before its command, to put it in a network
    namespace that has the address `host`. With a `primary` it is that cluster's standby."""

    blank = None  # a folder with what initdb made, which is quicker to copy than to make again

    def __init__(self, host="127.0.0.1", launcher=(), primary=None, **settings):
        self.host, self.launcher, self.primary = host, launcher, primary
        self.settings = SETTINGS | settings
        self.process = None
        self.numbers = count(1)
        self.as_owner = []

    def __enter__(self):
        with ExitStack() as stack:
            self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="gc-pg-")))
            self.port = stack.enter_context(reserved_port())
            self.data, self.log = self.folder / "data", self.folder / "log"
            if os.geteuid() == 0:  # which PostgreSQL refuses to be
                user = pwd.getpwnam("nobody")
                os.chown(self.folder, user.pw_uid, user.pw_gid)
                self.as_owner = ["setpriv", f"--reuid={user.pw_uid}", f"--regid={user.pw_gid}",
                                 "--clear-groups"]
            stack.callback(self.stop)
            self.make_data()
            self.start()
            self.cleanup = stack.pop_all()
        return self

    def __exit__(self, *_):
        self.cleanup.close()

    def make_data(self):
        if self.primary:
            self.tool("pg_basebackup", *self.primary.as_superuser(), "-D", self.data, "--no-sync",
                      "--write-recovery-conf", "--checkpoint=fast")
            return
        if Cluster.blank:
            call("cp", "-a", Path(Cluster.blank.name) / "data", self.folder)
            return
        self.tool("initdb", "-D", self.data, "-U", "postgres", "--no-sync", "--encoding=UTF8",
                  "--locale=C.UTF-8", "--auth=trust")
        (self.data / "pg_hba.conf").write_text(
            "local all all trust\nlocal replication all trust\nhost all all all md5\n")
        blank = tempfile.TemporaryDirectory(prefix="gc-pg-")
        atexit.register(blank.cleanup)
        call("cp", "-a", self.data, blank.name)
        Cluster.blank = blank

    def tool(self, program, *arguments):
        return call(*self.as_owner, PROGRAMS / program, *arguments, cwd=self.folder)

    def as_superuser(self):
        """Options of a client. The socket is in the cluster's private folder."""
        return "-h", str(self.folder), "-p", str(self.port), "-U", "postgres"

    def start(self):
        settings = [f"--{name}={value}" for name, value in self.settings.items()]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*self.launcher, *self.as_owner, PROGRAMS / "postgres", "-D", self.data,
                 "-h", self.host, "-p", str(self.port), "-k", self.folder, *settings],
                stdout=log, stderr=log, cwd=self.folder)
        wait_for(self.is_ready, "PostgreSQL")
        return self

    def is_ready(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(FileNotFoundError):  # it is cheaper to read than pg_isready is to run
            lines = (self.data / "postmaster.pid").read_text().split()
            return lines[:1] == [str(self.process.pid)] and lines[-1] in ("ready", "standby")

    def processes(self):
        pid = self.process.pid
        return [pid, *map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())]

    def send_signal(self, how):
        """To all its processes. SIGSTOP and SIGCONT make a database that does not answer."""
        self.process.send_signal(signal.SIGSTOP)  # so that it starts no more
        for pid in self.processes()[1:]:
            with suppress(ProcessLookupError):
                os.kill(pid, how)
        self.process.send_signal(how)
        if how != signal.SIGSTOP:
            self.process.send_signal(signal.SIGCONT)

    def kill(self):
        """As `kill -9` of every process. The next start recovers from the write-ahead log."""
        self.send_signal(signal.SIGKILL)
        self.process.wait(PATIENCE)
        self.process = None
        # Its shared memory outlives it, and bars a new start while any process still has it.
        segment = (self.data / "postmaster.pid").read_text().splitlines()[6].split()[1]
        wait_for(lambda: "nattch=0" in call("ipcs", "-m", "-i", segment), "its processes to end")
        call("ipcrm", "-m", segment)

    def stop(self):
        if self.process:
            self.send_signal(signal.SIGCONT)
            self.process.send_signal(signal.SIGQUIT)
            self.process.wait(PATIENCE)
            self.process = None

    def sql(self, text, database="postgres"):
        """Runs statements as the superuser. Returns the rows, with `|` between their columns."""
        done = subprocess.run([PROGRAMS / "psql", *self.as_superuser(), "-XAtq", "-d", database,
                               "-v", "ON_ERROR_STOP=1"], input=text, capture_output=True,
                              encoding="utf-8", timeout=PATIENCE)
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()

    def new_database(self, password=PASSWORD):
        """An empty one, with an owner of its own who is no superuser."""
        name, literal = f"game{next(self.numbers)}", password.replace("'", "''")
        self.sql(f"CREATE ROLE {name} LOGIN PASSWORD '{literal}';"
                 f"CREATE DATABASE {name} OWNER {name};")
        return Database(self, name, password)

    def wait_for_standby(self):
        """From now on, a commit waits until this cluster's standby has it."""
        self.sql("ALTER SYSTEM SET synchronous_standby_names = '*'; SELECT pg_reload_conf();")
        wait_for(lambda: self.sql("SELECT sync_state FROM pg_stat_replication") == ["sync"],
                 "a synchronous standby")

    def promote(self):
        self.sql("SELECT pg_promote()")


class Database:
    def __init__(self, cluster, name, password):
        self.cluster, self.name, self.password = cluster, name, password
        self.url = self.url_on(cluster)
        self.setting = ("--set", f"store.url={self.url}")  # a server's arguments

    def url_on(self, *clusters):
        """With several, it leads to whichever is the primary."""
        hosts = ",".join(f"{each.host}:{each.port}" for each in clusters)
        query = "?target_session_attrs=read-write" * (len(clusters) > 1)
        password = quote(self.password, safe="")
        return f"postgresql://{self.name}:{password}@{hosts}/{self.name}{query}"

    def sql(self, text):
        return self.cluster.sql(text, self.name)

    def drop(self):
        self.cluster.sql(f"DROP DATABASE {self.name} WITH (FORCE)")
