"""Runs programs one after another beside a PostgreSQL cluster of their own, and fails if any does.

Each finds a database's URL in GHOSTCLIMB_TEST_POSTGRES, and may create others beside it."""

import os
import subprocess
import sys

from postgres import Cluster


def main(programs):
    with Cluster() as cluster:
        database = cluster.new_database()
        cluster.sql(f"ALTER ROLE {database.name} CREATEDB")
        environment = os.environ | {"GHOSTCLIMB_TEST_POSTGRES": database.url}
        failed = [each for each in programs if subprocess.call([each], env=environment)]
    return f"failed on PostgreSQL: {' '.join(failed)}" if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
