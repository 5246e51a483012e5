"""A player on the WebSocket, written from docs/protocol.md alone, on python3-websockets."""

import hashlib
import socket
from collections import deque
from contextlib import suppress
from threading import Thread

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from websockets.client import ClientConnection
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from programs import PATIENCE
from uploader import RIVALS, ROOM, ROOM_ACTION, Player, read_blob, read_varint
from wire import text

LABEL = b"ghostclimb websocket login 1"


def socket_url(server):
    return f"ws://{server.ready['http']}/socket"


class Socket:
    """An open WebSocket. Once the server has closed it, `closed` has the code and the reason."""

    def __init__(self, url, source=None, patience=PATIENCE, headers=()):
        uri = parse_uri(url)
        self.socket = socket.create_connection((uri.host, uri.port), patience,
                                               source and (source, 0))
        self.protocol = ClientConnection(uri)
        self.events, self.closed = deque(), None
        request = self.protocol.connect()
        for name, value in dict(headers).items():
            request.headers.pop(name, None)
            request.headers[name] = value
        self.protocol.send_request(request)
        self.flush()
        if not self.next_event() or self.protocol.handshake_exc:
            raise ConnectionError(self.protocol.handshake_exc)

    def flush(self):
        self.socket.sendall(b"".join(self.protocol.data_to_send()))

    def next_event(self):
        while not self.events:
            self.flush()
            if not (data := self.socket.recv(1 << 16)):
                return None
            self.protocol.receive_data(data)
            self.events.extend(self.protocol.events_received())
        return self.events.popleft()

    def send(self, message):
        self.protocol.send_binary(message)
        self.flush()

    def receive(self):
        """The next message, or None once the server has closed the connection."""
        while isinstance(frame := self.next_event(), Frame) and frame.opcode != Opcode.CLOSE:
            if frame.opcode == Opcode.BINARY:
                return bytes(frame.data)
        if close := self.protocol.close_rcvd:
            self.closed = close.code, close.reason
        self.socket.close()
        return None

    def stay(self):
        """Answers pings from now on, as the server drops a socket that does not. Returns itself."""
        def read():
            with suppress(OSError), self.socket:
                while self.receive():
                    pass
        Thread(target=read, daemon=True).start()
        return self

    def close(self):
        with suppress(OSError):
            self.socket.shutdown(socket.SHUT_RDWR)  # also wakes a thread that is reading
        self.socket.close()

    def keep_pace(self):
        """TCP does that."""


class SocketClient(Socket):
    """Does the login."""

    def __init__(self, url, key=None, label=LABEL, **options):
        super().__init__(url, **options)
        if (challenge := self.receive()) is None:
            raise ConnectionRefusedError(*self.closed or ())
        self.version = challenge[0]
        self.fingerprint = hashlib.sha256(challenge[1:33]).hexdigest()[:32]
        self.key = key or Ed25519PrivateKey.generate()
        public = self.key.public_key().public_bytes(serialization.Encoding.Raw,
                                                    serialization.PublicFormat.Raw)
        self.send(public + self.key.sign(label + challenge))


class SocketPlayer(Player, SocketClient):
    pass


def refusal(url, **options):
    """The code and the reason with which a socket is turned away, or None if it is not."""
    client = Socket(url, **options)
    with client.socket:
        return None if client.receive() else client.closed


def race_in_one_room(host, guest):
    """Checks that each sees the other's keys."""
    create, join, ready, racing = 0, 1, 4, 2
    host.ask(ROOM_ACTION, bytes([create]) + text("classic:1") + b"\0")
    code = read_blob(host.skip_to(ROOM)).decode()
    guest.ask(ROOM_ACTION, bytes([join]) + text(code) + b"\0")
    guest.skip_to(ROOM)
    for player in (host, guest):
        player.ask(ROOM_ACTION, bytes([ready]) + text("") + b"\0")
    keys = {host: bytes([1, 2] * 4), guest: bytes([2, 0] * 4)}
    for player in keys:
        phase = None
        while phase != racing:
            room = player.skip_to(ROOM)
            read_blob(room), read_blob(room)  # the code and the course
            phase, number = read_varint(room), read_varint(room)
        player.start_live("classic:1", room_round=number)
        player.send_keys(keys[player])
    for player, rival in ((host, guest), (guest, host)):
        while keys[rival] not in player.skip_to(RIVALS).read():
            pass
