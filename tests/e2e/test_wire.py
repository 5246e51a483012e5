"""The real server, against a client that shares no code with it."""

import socket

from uploader import ASK_BOARD, BOARD, GOODBYE, HELLO, WELCOME, varint
from wire import Client, text


def test_the_handshake_interoperates_with_an_independent_noise(start_server):
    server = start_server("--set", "server.name=Summit", "--set", "server.motd=Hello")
    client = Client(server.address)
    assert client.frames.version == 2
    assert client.fingerprint == server.key

    client.send(bytes([HELLO, 1]) + text("Ada") + bytes(3))
    site = bytes(3) + varint(int(server.address.split(":")[1]))
    assert client.receive() == (bytes([WELCOME, 1]) + text("Summit") + text("Ada") + bytes(2)
                                + site + text("Hello") + 3 * text(""))
    client.send(bytes([ASK_BOARD, 2]) + text("rush:1") + bytes([0, 0, 10]))
    assert client.receive().startswith(bytes([BOARD, 2]))


def test_a_client_may_get_the_port_of_one_that_left_without_a_word(server):
    first = Client(server.address)
    first.send(bytes([HELLO, 1]) + text("Ada") + bytes(3))
    first.frames.socket.recv(1200, socket.MSG_PEEK)
    port = first.frames.socket.getsockname()[1]
    first.frames.socket.close()

    second = Client(server.address, source_port=port)
    second.send(bytes([HELLO, 1]) + text("Bea") + bytes(3))
    assert text("Bea") in second.receive()


def test_a_signature_of_anything_else_is_no_login(server):
    assert Client(server.address, label=b"something else").receive() is None


def test_a_malformed_message_is_refused_in_words(server):
    client = Client(server.address)
    client.send(bytes([HELLO, 1, 200]))
    assert client.receive().startswith(bytes([GOODBYE, 0, 0]) + text("malformed"))
    assert client.receive() is None
