"""Programs built against the installed library, as docs/library.md describes."""

import json
import os
import re
import shlex
import sys

import pytest

from programs import BIN, ROOT, call, replay, replay_json

BUILD = BIN.parent
MANUAL = (ROOT / "docs/library.md").read_text()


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


def build(prefix, output, source, *options):
    call(cached("CMAKE_C_COMPILER"), *compiler_flags(), "-o", output, "-xc", "-", "-xnone",
         *options, *package_flags(prefix), input=source)
    return output


def test_the_program_in_the_docs_builds_with_pkg_config(prefix, tmp_path):
    landings = build(prefix, tmp_path / "landings", re.search(r"```c\n(.*?)```", MANUAL, re.S)[1])
    replay("convert", "-", tmp_path / "run.ghost", input="course classic:5\n70 jump\n")
    assert call(landings, tmp_path / "run.ghost") == "tick 59: platform 0\n"
    assert re.search(r"NEEDED +libghostclimb\.so\.\d", call("objdump", "-p", landings))


def declared_in(prefix, headers):
    """As clang reads them: each function or variable, and whether it is inline."""
    folder = prefix / "include/ghostclimb"
    tree = json.loads(call("clang", "-fsyntax-only", "-Xclang", "-ast-dump=json", f"-I{folder}",
                           folder / "ghostclimb.h"))
    file, found = None, {}
    for node in tree["inner"]:
        # A location names its file only if that of the last location was another.
        named = re.findall(r'(?<!"includedFrom": {)"file": "([^"]+)"', json.dumps(node["loc"]))
        file = named[-1] if named else file
        if node["kind"] in ("FunctionDecl", "VarDecl") and not node.get("isImplicit") \
                and os.path.relpath(file, folder) in headers:
            found[node["name"]] = node.get("inline", False)
        named = re.findall(r'(?<!"includedFrom": {)"file": "([^"]+)"', json.dumps(node))
        file = named[-1] if named else file
    return found


def test_it_exports_its_documented_interface_and_no_more(prefix, tmp_path):
    declared = declared_in(prefix, re.findall(r"`([\w/]+\.h)`", MANUAL))
    exported = call("nm", "--dynamic", "--defined-only", "--just-symbols",
                    next(prefix.rglob("libghostclimb.so"))).split()
    assert set(exported) == {name for name, inline in declared.items() if not inline}
    assert set(re.findall(r"`([a-z]+_[a-z_]+)`", MANUAL)) <= set(declared)
    # Inline functions call nothing that is hidden.
    uses = ", ".join(f"(const void *){name}" for name in declared)
    build(prefix, tmp_path / "all", f"#include <ghostclimb.h>\nconst void *all[] = {{{uses}}};\n"
          "int main(void) { return 0; }")


def test_it_links_into_a_shared_object_whose_names_are_the_same_as_its_own(prefix, tmp_path):
    plugin = build(prefix, tmp_path / "libplugin.so", """
        #include <ghostclimb.h>
        int table_new(void) { return 40; }
        int file_read(void) { return 2; }
        int is_missing(void) {
            AUTO(Error) error = NULL;
            return !run_file_load("missing.ghost", &error) && error->code == ERROR_IO;
        }""", "-shared", "-fPIC")
    program = build(prefix, tmp_path / "program", """
        #include <stdio.h>
        #include <stdlib.h>
        int table_new(void), file_read(void), is_missing(void);
        void error_put(void) { abort(); }
        int main(void) { printf("%d %d", table_new() + file_read(), is_missing()); }""", plugin)
    assert call(program, cwd=tmp_path) == "42 1"


@pytest.mark.own_build  # Python cannot load a library that was built for a sanitizer
def test_the_python_example_climbs(prefix, tmp_path):
    call(sys.executable, prefix / "share/doc/ghostclimb/example/hopper.py", "rush:42",
         tmp_path / "hopper.ghost",
         env={"LD_LIBRARY_PATH": str(next(prefix.rglob("libghostclimb.so")).parent)})
    [result] = replay_json("verify", "--invariants", tmp_path / "hopper.ghost")
    assert result["origin"] == "bot" and result["height"] > 2000
