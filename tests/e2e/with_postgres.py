"""Runs programs one after another beside a PostgreSQL cluster of their own, and fails if any does.

Each finds a database's URL in GHOSTCLIMB_TEST_POSTGRES."""

import os
import subprocess
import sys
from urllib.parse import quote

from postgres import Cluster


def main(programs):
    with Cluster(autovacuum="off") as cluster:
        name = cluster.new_database().name
        # The socket asks for no password, whose hashing would be most of a connection's cost.
        socket = f"{quote(str(cluster.folder), safe='')}:{cluster.port}"
        environment = os.environ | {
            "GHOSTCLIMB_TEST_POSTGRES": f"postgresql://{name}@{socket}/{name}"}
        failed = [each for each in programs if subprocess.call([each], env=environment)]
    return f"failed on PostgreSQL: {' '.join(failed)}" if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
