"""The build's check of includes, on a small tree of its own."""

import shutil
import subprocess

import pytest

from programs import ROOT

PROJECT = """cmake_minimum_required(VERSION 3.22)
project(layers C)
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/tools/cmake)
include(Targets)
include(Layers)
add_subdirectory(common/low)
add_subdirectory(common/high)
gc_check_layers()
"""


@pytest.mark.own_build
@pytest.mark.parametrize("low, low_includes, complaint", [
    ("", "low/low.h", None),
    ("", "high/high.h", "goes the wrong way"),
    ("", "../high/high.h", "goes the wrong way"),
    ("LIBS high", "high/high.h", "through a circle"),
    ("PORTABLE PACKAGES zlib", "low/low.h", "is portable, and cannot use"),
])
def test_a_folder_includes_only_what_it_declares(tmp_path, low, low_includes, complaint):
    shutil.copytree(ROOT / "tools/cmake", tmp_path / "tools/cmake")
    (tmp_path / "CMakeLists.txt").write_text(PROJECT)
    for name, options, header in ("low", low, low_includes), ("high", "LIBS low", "low/low.h"):
        folder = tmp_path / "common" / name
        folder.mkdir(parents=True)
        (folder / "CMakeLists.txt").write_text(f"gc_library({name} {options})\n")
        (folder / f"{name}.h").write_text(f"extern int {name};\n")
        (folder / f"{name}.c").write_text(f'#include "{header}"\nint {name};\n')
    built = subprocess.run("cmake -S . -B build && cmake --build build", shell=True, cwd=tmp_path,
                           stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    said = " ".join(built.stdout.split())
    assert (built.returncode == 0) == (complaint is None), said
    assert (complaint or "") in said
