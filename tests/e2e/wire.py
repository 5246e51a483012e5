"""A client written from docs/protocol.md alone, on an independent Noise implementation.

It speaks just enough ENet for a link that loses nothing."""

import hashlib
import itertools
import os
import socket
import struct

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from dissononce.extras.meta.protocol.factory import NoiseProtocolFactory

from programs import PATIENCE

PROBE = struct.Struct("<6sBBIII")
MAGIC = b"\xff\xffGCLM"
ACKNOWLEDGE, CONNECT, VERIFY_CONNECT, DISCONNECT, PING, SEND_RELIABLE = range(1, 7)
COMMAND_SIZES = {ACKNOWLEDGE: 8, VERIFY_CONNECT: 44, DISCONNECT: 8, PING: 4, SEND_RELIABLE: 6}
WANTS_ACK, HAS_TIME, NO_SLOT = 0x80, 0x8000, 0xFFF
CONNECTIONS = itertools.count()


class Frames:
    """Connects with ENet, and carries frames.

    The server may still be sending to an earlier owner of the port. So each connection has its own
    id, and ignores datagrams for any other."""

    def __init__(self, address, source="127.0.0.1", source_port=0, patience=PATIENCE):
        host, port = address.split(":")
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.settimeout(patience)
        self.socket.bind((source, source_port))
        self.socket.connect((host, int(port)))
        self.socket.send(PROBE.pack(MAGIC, 2, 0, 7, 0, 0))
        while not (answer := self.socket.recv(1200)).startswith(MAGIC):
            pass
        _, self.version, _, _, cookie, _ = PROBE.unpack(answer)
        self.head, self.sent, self.received, self.frames = NO_SLOT, 0, 0, []
        self.closed, self.id = False, (os.getpid() + next(CONNECTIONS)) % NO_SLOT
        self.command(struct.pack(">BBHHBB10I", CONNECT | WANTS_ACK, 0xFF, 1, self.id, 0xFF, 0xFF,
                                 1200, 65536, 1, 0, 0, 5000, 2, 2, self.id, cookie))
        while self.head == NO_SLOT:
            self.take_datagram()

    def command(self, data):
        self.socket.send(struct.pack(">HH", self.head | HAS_TIME, 0) + data)

    def take_datagram(self):
        data = self.socket.recv(1200)
        if data.startswith(MAGIC):
            raise ConnectionRefusedError("the server has no room for this address")
        head, time = struct.unpack_from(">HH", data)
        if head & NO_SLOT != self.id:
            return
        data = data[4 if head & HAS_TIME else 2:]
        while data:
            flags, channel, number = struct.unpack_from(">BBH", data)
            kind = flags & 15
            size = COMMAND_SIZES[kind]
            if kind == VERIFY_CONNECT:
                slot, _, session = struct.unpack_from(">HBB", data, 4)
                self.head = slot | session << 12
            elif kind == SEND_RELIABLE:
                size += struct.unpack_from(">H", data, 4)[0]
                if number == self.received + 1:
                    self.received = number
                    self.frames.append(data[6:size])
            self.closed |= kind == DISCONNECT
            if flags & WANTS_ACK:
                self.command(struct.pack(">BBHHH", ACKNOWLEDGE, channel, number, number, time))
            data = data[size:]

    def send(self, frame):
        self.sent += 1
        head = struct.pack(">BBHH", SEND_RELIABLE | WANTS_ACK, 0, self.sent, len(frame))
        self.command(head + frame)

    def receive(self):
        """The next frame, or None once the server has closed the connection."""
        while not self.frames and not self.closed:
            self.take_datagram()
        return self.frames.pop(0) if self.frames else None


class Client:
    """Does the handshake and the login, and carries messages that each fit a frame."""

    def __init__(self, address, label=b"ghostclimb login", **options):
        self.frames = Frames(address, **options)
        noise = NoiseProtocolFactory().get_noise_protocol("Noise_NX_25519_ChaChaPoly_SHA256")
        handshake = noise.create_handshakestate()
        handshake.initialize(noise.pattern, True, b"ghostclimb 2")
        offer = bytearray()
        handshake.write_message(b"", offer)
        self.frames.send(bytes(offer))
        self.sending, self.receiving = handshake.read_message(self.frames.receive(), bytearray())
        self.fingerprint = hashlib.sha256(handshake.rs.data).hexdigest()[:32]

        key = Ed25519PrivateKey.generate()
        public = key.public_key().public_bytes(serialization.Encoding.Raw,
                                               serialization.PublicFormat.Raw)
        self.seal(public + key.sign(label + handshake.symmetricstate.get_handshake_hash()))
        self.stream = b""

    def seal(self, plain):
        self.frames.send(self.sending.encrypt_with_ad(b"", plain))

    def send(self, message):
        self.seal(struct.pack("<H", len(message)) + message)

    def receive(self):
        """The next message, or None once the server has closed the connection."""
        while len(self.stream) < (end := 2 + int.from_bytes(self.stream[:2], "little")):
            if (frame := self.frames.receive()) is None:
                return None
            self.stream += self.receiving.decrypt_with_ad(b"", frame)
        message, self.stream = self.stream[2:end], self.stream[end:]
        return message


def text(words):
    """A text field of under 128 bytes."""
    return bytes([len(words.encode())]) + words.encode()
