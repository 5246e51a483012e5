"""The packages and `cmake --install`, in scratch folders. Nothing here changes the system.

The long form, which also builds a fresh clone: GHOSTCLIMB_FROM_CLONE=1 pytest test_installed.py"""

import os
import re
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

import pytest

from programs import BIN, PATIENCE, ROOT, Server, call, replay, run
from vitals import get

pytestmark = [pytest.mark.own_build,
              pytest.mark.skipif(not (BIN / "ghostclimb").exists(), reason="needs the game")]
needs_systemd = pytest.mark.skipif(not (shutil.which("systemd-analyze") and shutil.which("man")),
                                   reason="needs systemd and man")

NOBODY = 65534
UNIT = "lib/systemd/system/ghostclimb-server.service"
WHOLE_LOOP = "test_game.py::test_a_stored_run_is_raced_by_another_player_after_a_restart"
SOLO_PLAY = "test_game.py::test_from_first_launch_to_a_take_over"


@pytest.fixture(scope="module")
def commons():
    """Unlike pytest's folders, one that another user can enter."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


@pytest.fixture(scope="module")
def packages(commons):
    if not shutil.which("dpkg-shlibdeps"):
        pytest.skip("needs Debian's tools")
    call("cpack", "--config", BIN.parent / "CPackConfig.cmake", "-B", commons / "packages")
    return {path.name.split("_")[0]: path for path in (commons / "packages").glob("*.deb")}


@pytest.fixture(scope="module")
def usr(commons, packages):
    for package in packages.values():
        call("dpkg-deb", "--extract", package, commons / "root")
    return commons / "root/usr"


@pytest.fixture(scope="module")
def prefix(commons):
    call("cmake", "--install", BIN.parent, "--prefix", commons / "a prefix")
    return commons / "a prefix"


def play_as_a_user(programs, commons, *tests):
    """Runs tests of the game against installed programs, away from the checkout and not as root."""
    folder = Path(tempfile.mkdtemp(dir=commons))
    shutil.copytree(Path(__file__).parent, folder / "tests")
    user = dict(user=NOBODY, group=NOBODY, extra_groups=[]) if os.geteuid() == 0 else {}
    os.chown(folder, user.get("user", -1), -1)
    said = call(sys.executable, "-m", "pytest", "-q", "--basetemp", folder / "scratch", *tests,
                cwd=folder / "tests", **user,
                env={"PATH": os.environ["PATH"], "GHOSTCLIMB_BIN": str(programs)})
    assert f"{len(tests)} passed" in said


def test_the_packaged_game_and_server_run_the_whole_loop(usr, commons):
    play_as_a_user(usr / "bin", commons, WHOLE_LOOP)


def test_the_packaged_server_serves_a_game_that_a_browser_plays(usr, tmp_path, page):
    server = Server(tmp_path / "data", launcher=["env", "--ignore-environment", "--chdir=/"])
    server.program = usr / "bin/ghostclimb-server"
    try:
        page.open(f"{server.start().url}/play?course=classic:1", "Play")
        page.jump_and_fall()
        page.wait_for_title("rank 1 of 1")
        board = call(usr / "bin/ghostclimb-replay", "board", "classic:1", "--json",
                     "--server", server.address, "--profile", tmp_path / "profile")
        assert '"played"' in board and not page.errors()
    finally:
        server.stop()


def test_an_installed_game_finds_its_own_server(prefix, commons):
    play_as_a_user(prefix / "bin", commons, SOLO_PLAY)


@pytest.mark.skipif("GHOSTCLIMB_FROM_CLONE" not in os.environ, reason="compiles everything again")
def test_a_clone_installs_programs_that_outlive_it(commons, tmp_path):
    clone = tmp_path / "clone"
    call("git", "clone", ROOT.as_uri(), clone)
    call("cmake", "-S", clone, "-B", clone / "build")
    call("cmake", "--build", clone / "build", "--parallel", os.cpu_count(), timeout=30 * PATIENCE)
    call("cmake", "--install", clone / "build", "--prefix", commons / "cloned")
    shutil.rmtree(clone)
    play_as_a_user(commons / "cloned/bin", commons, WHOLE_LOOP, SOLO_PLAY)


def test_each_package_depends_on_what_it_needs(packages):
    needs = {name: call("dpkg-deb", "--field", path, "Depends") for name, path in packages.items()}
    assert "libsqlite3" in needs["ghostclimb-server"]
    for name in ("ghostclimb-server", "ghostclimb-tools"):
        assert not re.search("sdl|x11|font", needs[name])
    for need in ("ghostclimb-server (= ", "fonts-", "libsdl2"):
        assert need in needs["ghostclimb"]
    assert "libglib2.0-0" in needs["libghostclimb-dev"]


def test_edited_settings_outlive_an_upgrade(packages, prefix):
    kept = call("dpkg-deb", "--info", packages["ghostclimb-server"], "conffiles")
    assert kept == "/etc/ghostclimb/server.ini\n"
    settings = prefix / "etc/ghostclimb/server.ini"
    edited = settings.read_text().replace("name = Ghostclimb", "name = Summit")
    settings.write_text(edited)
    call("cmake", "--install", BIN.parent, "--prefix", prefix, "--component", "server")
    assert "Summit" in edited and settings.read_text() == edited


def test_every_link_of_the_installed_manual_leads_somewhere(usr):
    pages = list(usr.glob("share/doc/ghostclimb/*.md"))
    links = [page.parent / link for page in pages
             for link in re.findall(r"]\((?!https?:)([^)#]+)", page.read_text())]
    assert len(links) > len(pages) > 0 and [link for link in links if not link.exists()] == []


def unit_values(root, key):
    return re.findall(rf"^{key}=(.*)", (root / UNIT).read_text(), re.M)


def test_the_unit_names_the_files_that_were_installed(usr, prefix):
    for root, unit_root in ((usr.parent, usr), (Path("/"), prefix)):
        program, _, settings, *_ = shlex.split(*unit_values(unit_root, "ExecStart"))
        assert (root / program[1:]).is_file() and (root / settings[1:]).is_file()
        reload = shlex.split(*unit_values(unit_root, "ExecReload"))
        assert (reload[0], reload[-1]) == (program, "reload")


@needs_systemd
def test_systemd_finds_the_unit_sound_and_hardened(prefix):
    manuals = {**os.environ, "MANPATH": str(prefix / "share/man")}
    assert call("systemd-analyze", "verify", prefix / UNIT, env=manuals) == ""
    call("systemd-analyze", "security", "--offline=true", "--threshold=15", prefix / UNIT)


def system_calls(names):
    """Expands systemd's groups."""
    calls = set()
    for name in names:
        if name.startswith("@"):
            listing = call("systemd-analyze", "syscall-filter", name)
            calls |= system_calls(re.findall(r"^ +([@\w-]+)$", listing, re.M))
        else:
            calls.add(name)
    return calls


@needs_systemd
def test_the_unit_allows_every_system_call_that_the_server_makes(prefix, tmp_path):
    allowed = set()
    for line in unit_values(prefix, "SystemCallFilter"):
        calls = system_calls(line.lstrip("~").split())
        allowed = allowed - calls if line[0] == "~" else allowed | calls

    trace = tmp_path / "trace"
    server = Server(tmp_path / "data", "--config", prefix / "etc/ghostclimb/server.ini",
                    "--metrics", "127.0.0.1:0",
                    launcher=["strace", "--daemonize", "--follow-forks", "-o", trace]).start()
    try:
        replay("submit", "-", "--server", server.address, "--name", "Ann",
               input="course rush:1\n40 jump\n")
        assert "Ann" in get(f"{server.url}/boards/rush:1")
        server.admin("erase", "Ann")
    finally:
        server.stop()
    made = set(re.findall(r"^\d+ +(\w+)\(", trace.read_text(), re.M))
    made.discard("fchown")  # SQLite calls it only as root
    assert "bind" in made and made - allowed == set()


def test_the_desktop_opens_runs_with_the_game(usr, tmp_path):
    entry = usr / "share/applications/ghostclimb.desktop"
    assert call("desktop-file-validate", entry) == ""
    fields = dict(re.findall(r"^(\w+)=(.*)", entry.read_text(), re.M))
    assert list(usr.glob(f"share/icons/hicolor/*/apps/{fields['Icon']}.png"))

    call("update-mime-database", usr / "share/mime")
    replay("bot", "rush:1", "--seconds", 1, "-o", tmp_path / "run.ghost")
    shutil.copy(tmp_path / "run.ghost", tmp_path / "download")
    for name in ("run.ghost", "download"):
        said = call("gio", "info", "-a", "standard::content-type", tmp_path / name,
                    env={**os.environ, "XDG_DATA_DIRS": str(usr / "share")})
        assert f"{said.split()[-1]};" == fields["MimeType"]


@pytest.mark.parametrize("program, asked", [
    ("ghostclimb", [["--help"]]),
    ("ghostclimb-load", [["--help"]]),
    ("ghostclimb-server", [["--help"], ["admin", "--help"]]),
    ("ghostclimb-replay", [["--help"], ["trace", "--help"], ["minimize", "--help"]]),
])
def test_a_man_page_has_every_line_of_the_help(usr, program, asked):
    def squeeze(text):
        return re.sub(r"[\s`]|…|\.\.\.", "", text)

    (page,) = usr.glob(f"share/man/man?/{program}.?")
    assert call("groff", "-man", "-ww", "-z", page) == ""
    shown = call("groff", "-man", "-Tascii", "-P-cbou", "-rLL=300n", page)
    for arguments in asked:
        for line in run(program, *arguments).stdout.splitlines():
            assert line.endswith(":") or squeeze(line) in squeeze(shown)


@pytest.mark.parametrize("typed, offered", [
    ("ghostclimb --scr", "--screenshot"),
    ("ghostclimb-load --upl", "--uploaders --uploads"),
    ("ghostclimb-server ad", "admin"),
    ("ghostclimb-server --set limits.loo", "limits.loopback="),
    ("ghostclimb-server admin --data folder re",
     "reports remove restore rename reverify reload release"),
    ("ghostclimb-server admin --data re", ""),
    ("ghostclimb-replay ver", "verify"),
])
def test_bash_completes_each_program(usr, typed, offered):
    script = """source "$0/share/bash-completion/completions/$1"
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        [[ $(complete -p "$1") =~ -F\\ ([a-z_]+) ]]
        "${BASH_REMATCH[1]}" "$0/bin/$1" "${@: -1}" "${@: -2:1}"
        echo "${COMPREPLY[*]}" """
    assert call("bash", "-c", script, usr, *typed.split()).strip() == offered
