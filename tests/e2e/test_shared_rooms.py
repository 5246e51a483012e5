"""A room's code or link leads to its server from any other that shares the database."""

import signal

import pytest

from programs import wait_for
from uploader import ELSEWHERE, ROOM, ROOM_ACTION, Uploader, read_blob
from web_fixtures import api
from web_socket import SocketPlayer, socket_url
from wire import text

CREATE, JOIN, SET_LISTED = 0, 1, 9


def open_room(server, name):
    """Returns its host, who stays until closed, and its code."""
    host = SocketPlayer(socket_url(server), name)
    host.ask(ROOM_ACTION, bytes([CREATE]) + text("classic:1") + b"\0")
    host.ask(ROOM_ACTION, bytes([SET_LISTED]) + text("") + b"\1")
    code = read_blob(host.skip_to(ROOM)).decode()
    return host.stay(), code


def listed(server):
    return {room["code"]: room["host"] for room in api(server, "/live")["rooms"]}


def way_to(code, server):
    guest = Uploader(server.address)
    guest.ask(ROOM_ACTION, bytes([JOIN]) + text(code.lower()) + b"\0")
    fields = guest.skip_to(ELSEWHERE)
    return read_blob(fields).decode(), read_blob(fields).decode()


def test_each_server_knows_the_way_to_the_rooms_of_all(start_shared, database):
    plain = start_shared()
    public = start_shared("--set", "server.public_address=Two.example.org")
    own = start_shared("--set", "server.public_address=example.org",
                       "--set", "server.own_address=three.example.org:7")
    servers = {"Ada": plain, "Bo": public, "Cy": own}
    rooms = {name: open_room(server, name) for name, server in servers.items()}
    codes = {name: code for name, (_, code) in rooms.items()}
    for server in servers.values():
        wait_for(lambda: listed(server) == dict(zip(codes.values(), codes)), "every room")
    assert len({code[0] for code in codes.values()}) == 3
    assert way_to(codes["Ada"], own) == (codes["Ada"][:-5], plain.address)
    assert way_to(codes["Bo"], plain) == (codes["Bo"][:-5], "two.example.org:24816")
    assert way_to(codes["Cy"], plain) == (codes["Cy"][:-5], "three.example.org:7")

    SocketPlayer(f"{socket_url(plain)}?server={codes['Ada'][:-5]}").close()
    with pytest.raises(ConnectionError, match="404"):
        SocketPlayer(f"{socket_url(own)}?server={codes['Ada'][:-5]}")

    prefixes = "SELECT prefix FROM servers ORDER BY 1"
    before = database.sql(prefixes)
    database.sql("DELETE FROM servers")  # as when they have been away
    wait_for(lambda: database.sql(prefixes) == before, "each to take its prefix again")

    public.stop(signal.SIGKILL)
    wait_for(lambda: codes["Bo"] not in listed(plain), "a dead server's room to go")
