"""One name with an A record for each of several servers, in a hosts file of the test's own."""

import os
import shutil
import subprocess

import pytest

from programs import BIN, PATIENCE, ROOT
from test_outages import OWN_MOUNTS
from vitals import metrics

LOGINS = "ghostclimb_logins_total"


def test_players_are_spread_over_the_addresses_that_answer(start_server, tmp_path):
    if subprocess.run([*OWN_MOUNTS, "true"]).returncode != 0:
        pytest.skip("needs a mount namespace")
    network, port, servers = f"127.99.{os.getpid() % 256}", 0, []
    for number in (2, 3):  # nothing listens at 1
        data = shutil.copytree(ROOT / "tests/store/v1", tmp_path / str(number))  # for one key
        servers.append(start_server("--listen", f"{network}.{number}:{port}",
                                    "--metrics", "127.0.0.1:0", data=data))
        port = servers[0].address.split(":")[1]
    (tmp_path / "hosts").write_text("".join(f"{network}.{n} play.test\n" for n in (1, 2, 3)))

    def visit():
        return subprocess.run(
            [*OWN_MOUNTS, "sh", "-c", 'mount --bind hosts /etc/hosts && exec "$@"', "sh",
             BIN / "ghostclimb-replay", "board", "rush:7@1", "--server", f"play.test:{port}"],
            cwd=tmp_path, env=os.environ | {"RESOLV_MULTI": "on"}, capture_output=True, text=True,
            timeout=PATIENCE)

    for count in range(40):
        assert "Polite" in visit().stdout
        if count >= 8 and all(metrics(server)[LOGINS] for server in servers):
            break
    else:
        pytest.fail("one server had every player")
    for server in servers:
        server.stop()
    assert f"play.test:{port} has no server running" in visit().stderr
