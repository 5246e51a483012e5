"""A player on the WebSocket, written from docs/protocol.md alone, on python3-websockets."""

import hashlib
import socket
from collections import deque

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from websockets.client import ClientConnection
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from programs import PATIENCE
from uploader import Player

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
        self.events, self.closed, self.pings = deque(), None, 0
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
            self.pings += frame.opcode == Opcode.PING
        if close := self.protocol.close_rcvd:
            self.closed = close.code, close.reason
        self.socket.close()
        return None

    def keep_pace(self):
        """TCP does that."""


class SocketClient(Socket):
    """Does the login."""

    def __init__(self, url, key=None, label=LABEL, **options):
        super().__init__(url, **options)
        if (challenge := self.receive()) is None:
            raise ConnectionRefusedError(*self.closed or ())
        self.version, self.fingerprint = challenge[0], hashlib.sha256(challenge[1:33]).hexdigest()[:32]
        self.key = key or Ed25519PrivateKey.generate()
        public = self.key.public_key().public_bytes(serialization.Encoding.Raw,
                                                    serialization.PublicFormat.Raw)
        self.login = public + self.key.sign(label + challenge)
        self.send(self.login)


class SocketPlayer(Player, SocketClient):
    pass
