"""Programs built against the installed library, as docs/library.md describes."""

import os
import re
import shlex

import pytest

from programs import BIN, ROOT, call, replay, replay_json

BUILD = BIN.parent


def cached(name):
    return re.search(rf"^{name}:\w+=(.*)", (BUILD / "CMakeCache.txt").read_text(), re.M)[1]


def compiler_flags():
    sanitized = cached("GHOSTCLIMB_SANITIZE") == "ON"
    return ["-Wall", "-Wextra", "-Werror", *(["-fsanitize=address,undefined"] if sanitized else [])]


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """Installed in one place and then moved, so that nothing can rely on where it was."""
    folder = tmp_path_factory.mktemp("library")
    call("cmake", "--install", BUILD, "--component", "dev", "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


def test_the_example_bot_builds_with_cmake_and_climbs(prefix, tmp_path):
    call("cmake", "-S", prefix / "share/doc/ghostclimb/example", "-B", tmp_path,
         f"-DCMAKE_PREFIX_PATH={prefix}", f"-DCMAKE_C_COMPILER={cached('CMAKE_C_COMPILER')}",
         f"-DCMAKE_C_FLAGS={' '.join(compiler_flags())}")
    call("cmake", "--build", tmp_path)
    for course in ("classic:42", "ascent:42"):
        said = call(tmp_path / "hopper", course, tmp_path / "hopper.ghost")
        [result] = replay_json("verify", "--invariants", tmp_path / "hopper.ghost")
        assert result["origin"] == "bot" and result["height"] > 2000
        assert said == f"{result['height'] / 100:.2f} m\n"


def package_flags(prefix):
    folder = next(prefix.rglob("ghostclimb.pc")).parent
    return shlex.split(call("pkg-config", "--cflags", "--libs", "ghostclimb",
                            env={**os.environ, "PKG_CONFIG_PATH": str(folder)}))


def test_the_headers_serve_c_plus_plus_and_need_no_other_library(prefix, tmp_path):
    source = tmp_path / "open.cpp"
    source.write_text('#include <ghostclimb.h>\n'
                      'Course *tower() { return course_open("rush:1", ".", nullptr, nullptr); }\n')
    includes = [flag for flag in package_flags(prefix) if flag.startswith(f"-I{prefix}")]
    call("clang", "-Wall", "-Wextra", "-Werror", *includes, "-c", source, "-o", tmp_path / "open.o")
    assert "course_open" in call("nm", "--undefined-only", tmp_path / "open.o").split()


def test_the_program_in_the_docs_builds_with_pkg_config(prefix, tmp_path):
    source = tmp_path / "landings.c"
    source.write_text(re.search(r"```c\n(.*?)```", (ROOT / "docs/library.md").read_text(), re.S)[1])
    call(cached("CMAKE_C_COMPILER"), *compiler_flags(), source, "-o", tmp_path / "landings",
         *package_flags(prefix))
    replay("convert", "-", tmp_path / "run.ghost", input="course classic:5\n70 jump\n")
    assert call(tmp_path / "landings", tmp_path / "run.ghost") == "tick 59: platform 0\n"
