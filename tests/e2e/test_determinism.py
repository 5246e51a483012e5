"""The golden runs give the same hashes on every compiler, optimisation level and processor."""

import subprocess
import zlib

import pytest

from programs import ROOT

GOLDEN = ROOT / "tests" / "golden"
COMMON = ROOT / "common"
SOURCES = [
    GOLDEN / "portable.c",
    *sorted(COMMON.glob("sim/*.c")),
    COMMON / "base" / "bytes.c",
    *(COMMON / "replay" / f"{name}.c"
      for name in ("content", "inputs", "level_codec", "result", "verifier")),
]
HOSTED = ["-DPORTABLE_MAIN", "-static"]
WASM = ["--target=wasm32", "-ffreestanding", "-nostdlib", "-mbulk-memory", "-Wl,--no-entry",
        "-Wl,--export=portable_input,--export=portable_verify"]
TARGETS = {
    "gcc -O0": (["gcc", "-O0", *HOSTED], []),
    "gcc -O3": (["gcc", "-O3", *HOSTED], []),
    "clang -O0": (["clang", "-O0", *HOSTED], []),
    "clang -O3": (["clang", "-O3", *HOSTED], []),
    "i686": (["i686-linux-gnu-gcc", "-O2", *HOSTED], ["qemu-i386"]),
    "aarch64": (["aarch64-linux-gnu-gcc", "-O2", *HOSTED], ["qemu-aarch64"]),
    "s390x": (["s390x-linux-gnu-gcc", "-O2", *HOSTED], ["qemu-s390x"]),
    "wasm32": (["clang", "-O2", *WASM], ["node", GOLDEN / "portable.js"]),
}


def content_of(ghost):
    """Unwraps a .ghost file as docs/formats.md describes it."""
    assert ghost[:5] == b"\x89GHO\x01"
    assert zlib.crc32(ghost[:-4]) == int.from_bytes(ghost[-4:], "little")
    at = 6 + ghost[5]  # past the label
    for _ in ("content size", "packed size"):
        while ghost[at] & 0x80:
            at += 1
        at += 1
    return zlib.decompress(ghost[at:-4], wbits=-15)


@pytest.mark.own_build
@pytest.mark.parametrize("target", TARGETS)
def test_golden_hashes(target, tmp_path):
    compiler, launcher = TARGETS[target]
    program = tmp_path / "portable"
    pieces = tmp_path / "pieces.c"
    subprocess.run(["cmake", f"-DFOLDER={COMMON}/sim/pieces", f"-DOUTPUT={pieces}",
                    "-P", ROOT / "tools" / "cmake" / "CompilePieces.cmake"], check=True)
    subprocess.run([*compiler, "-std=c11", "-I", COMMON, *SOURCES, pieces, "-o", program],
                   check=True)

    expected = [line.split() for line in (GOLDEN / "hashes.txt").read_text().splitlines()]
    assert {name for _, name in expected} == {path.name for path in GOLDEN.glob("runs/*")}
    for final_hash, name in expected:
        content = content_of((GOLDEN / "runs" / name).read_bytes())
        output = subprocess.check_output([*launcher, program], input=content)
        assert output.decode().strip() == final_hash, name
