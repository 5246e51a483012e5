"""CMake holds each library to the least version in tools/cmake/Libraries.cmake."""

import os
import subprocess

from programs import PATIENCE, ROOT


def test_a_library_that_is_too_old_stops_the_configuration(tmp_path):
    (tmp_path / "jansson.pc").write_text("Name: jansson\nDescription: old\nVersion: 2.9\n")
    done = subprocess.run(["cmake", "-S", ROOT, "-B", tmp_path / "build"], text=True,
                          capture_output=True, timeout=PATIENCE,
                          env={**os.environ, "PKG_CONFIG_PATH": str(tmp_path)})
    assert done.returncode != 0
    assert "needs jansson>=2.13, and pkg-config finds 2.9" in done.stderr
