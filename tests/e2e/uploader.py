"""A player who hands in runs without waiting for verdicts, on the wire client."""

import io
import zlib

from programs import replay
from wire import Client, text

HELLO, SUBMIT, ASK_RUN, PIECE, WELCOME, VERDICT, GHOST = 0, 2, 5, 15, 16, 18, 21
STORED = 0
PIECE_SIZE = 1100  # fits a frame


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def blob(data):
    return varint(len(data)) + data


def read_varint(stream):
    (byte,) = stream.read(1)
    return byte if byte < 128 else byte & 127 | read_varint(stream) << 7


def read_blob(stream):
    return stream.read(read_varint(stream))


def content_of(log, folder):
    """What travels to a server for an input log."""
    replay("convert", "-", folder / "run.ghost", input=log)
    stream = io.BytesIO((folder / "run.ghost").read_bytes()[5:])
    read_blob(stream)  # the label
    read_varint(stream)  # the content's size
    return zlib.decompress(read_blob(stream), wbits=-15)


class Uploader(Client):
    def __init__(self, address, **options):
        super().__init__(address, **options)
        self.request = 0
        self.ask(HELLO, text(""))
        self.answer(WELCOME)

    def ask(self, kind, fields):
        self.request += 1
        self.send(bytes([kind]) + varint(self.request) + fields)
        return self.request

    def answer(self, kind):
        """The request number and the fields of the next message, which must be of this kind."""
        message = self.receive()
        if not message or message[0] != kind:
            raise ConnectionError(f"expected message {kind}, got {message}")
        stream = io.BytesIO(message[1:])
        return read_varint(stream), stream

    def submit(self, content, size=None):
        """Announces `size` bytes, if that is given, however many it sends."""
        request = self.ask(SUBMIT, varint(size or len(content)) + blob(content[:PIECE_SIZE]))
        for at in range(PIECE_SIZE, len(content), PIECE_SIZE):
            self.send(bytes([PIECE, 0]) + blob(content[at:at + PIECE_SIZE]))
            if at % (32 * PIECE_SIZE) == 0:
                self.frames.take_datagram()  # an acknowledgement, so as not to outrun the server
        return request

    def verdict(self):
        """A request number, and the run's id if it was stored."""
        request, fields = self.answer(VERDICT)
        status = read_varint(fields)
        read_blob(fields), read_blob(fields), read_varint(fields)  # why, and the tick
        return request, fields.read(16) if status == STORED else None
