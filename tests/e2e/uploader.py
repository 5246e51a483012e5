"""A player on the wire client, who plays the daily, or uploads without waiting for verdicts."""

import io
import os
import time
import zlib

from programs import replay
from wire import Client, text

HELLO, SUBMIT, ASK_BOARD, ASK_RUN, ASK_DAILY = 0, 2, 3, 5, 8
LIVE_START, LIVE_INPUTS, LIVE_END, ROOM_ACTION, DEVICE_ACTION, REPORT = 10, 11, 12, 14, 15, 19
PIECE, WELCOME, VERDICT, DAILY_VERDICT, BOARD, GHOST, DAILY, DONE = 63, 64, 66, 67, 68, 69, 72, 73
FAILURE, LIVE_STATUS, RIVALS, ROOM, GOODBYE, DEVICES = 74, 75, 77, 78, 79, 80
RENAME, NAMED, ELSEWHERE = 1, 65, 87
MAKE_JOIN_CODE, MAKE_RECOVERY_CODE, ENTER_CODE = 1, 2, 3
STORED, TODAY, ORIGIN_BOT, ABANDONED = 0, 2**32 - 1, 2, 2
KEYS = {"none": 0, "left": 1, "right": 2, "jump": 4}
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


def read_verdict(fields):
    status = read_varint(fields)
    read_blob(fields), read_blob(fields), read_varint(fields)  # why, and the tick
    return fields.read(16) if status == STORED else None


def content_of(log, folder):
    """What travels to a server for an input log."""
    replay("convert", "-", folder / "run.ghost", input=log)
    stream = io.BytesIO((folder / "run.ghost").read_bytes()[5:])
    read_blob(stream)  # the label
    read_varint(stream)  # the content's size
    return zlib.decompress(read_blob(stream), wbits=-15)


def ticks_of(log):
    """The keys of each tick of an input log, which is also a span of one tick."""
    lines = (line.split() for line in log.splitlines() if line[:1].isdigit())
    return b"".join(bytes([sum(map(KEYS.get, keys))]) * int(count) for count, *keys in lines)


class Player:
    """To be mixed with a client of either transport."""

    def __init__(self, address, name="", invite="", **options):
        super().__init__(address, **options)
        self.request = 0
        self.ask(HELLO, text(name) + bytes(2) + text(invite))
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

    def skip_to(self, kind):
        """The fields of the next message of this kind."""
        while (message := self.receive())[0] != kind:
            pass
        stream = io.BytesIO(message[1:])
        read_varint(stream)
        return stream

    def start_live(self, course, daily=False, room_round=0, nonce=None, age_ms=0):
        """Starts a bot's run, and returns its nonce."""
        nonce = nonce or os.urandom(16)
        self.ask(LIVE_START, nonce + text(course) + bytes([ORIGIN_BOT, daily, room_round, age_ms]))
        return nonce

    def send_keys(self, spans):
        self.send(bytes([LIVE_INPUTS, 0]) + blob(spans))

    def submit(self, content, size=None):
        """Announces `size` bytes, if that is given, however many it sends."""
        request = self.ask(SUBMIT, varint(size or len(content)) + blob(content[:PIECE_SIZE]))
        for at in range(PIECE_SIZE, len(content), PIECE_SIZE):
            self.send(bytes([PIECE, 0]) + blob(content[at:at + PIECE_SIZE]))
            if at % (32 * PIECE_SIZE) == 0:
                self.keep_pace()
        return request

    def ask_daily(self, day):
        """Its rules id and its seed."""
        self.ask(ASK_DAILY, varint(day))
        fields = self.skip_to(DAILY)
        return [read_varint(fields) for _ in range(3)][1:]

    def play_daily(self, folder, seconds, *bot_options):
        """Streams a bot's climb of today's tower in real time. Returns the tower, and the id of the
        run on the daily board."""
        rules, seed = self.ask_daily(TODAY)
        tower, log = f"ascent:{seed}@{rules}", folder / f"{os.urandom(4).hex()}.txt"
        replay("bot", tower, "-o", log, "--seconds", seconds, *bot_options)
        ticks = ticks_of(log.read_text())

        self.start_live(tower, daily=True)
        for at in range(0, len(ticks), 30):
            time.sleep(0.5 if at else 0)
            self.send_keys(ticks[at:at + 30])
        self.send(bytes([LIVE_END]) + varint(self.request) + bytes([ABANDONED]))
        return tower, read_verdict(self.skip_to(DAILY_VERDICT)).hex()

    def verdict(self):
        """A request number, and the run's id if it was stored."""
        request, fields = self.answer(VERDICT)
        return request, read_verdict(fields)


class Uploader(Player, Client):
    def keep_pace(self):
        self.frames.take_datagram()  # an acknowledgement, so as not to outrun the server
