"""An X server with a touchscreen, for WebKit, whose driver can only send a mouse's events.

Xvfb has no touch device, so this is Xorg with no screen behind it. Fingers arrive through its
`inputtest` driver, whose protocol is in xf86-input-inputtest-protocol.h."""

import socket
import struct
from pathlib import Path

from game import Display
from programs import PATIENCE, wait_for

XORG = Path("/usr/lib/xorg/Xorg")
AVAILABLE = XORG.exists() and Path("/usr/lib/xorg/modules/drivers/dummy_drv.so").exists()
WIDTH, HEIGHT = 1024, 768
AXIS_END = 0xffff
CLIENT_VERSION, WAIT_FOR_SYNC, TOUCH = 0, 1, 6
PHASES = {"down": 18, "move": 19, "up": 20}

CONFIGURATION = """
Section "ServerFlags"
    Option "AutoAddDevices" "false"
    Option "AutoAddGPU" "false"
EndSection
Section "Module"
    Disable "glx"
EndSection
Section "Device"
    Identifier "memory"
    Driver "dummy"
EndSection
Section "Screen"
    Identifier "screen"
    Device "memory"
    SubSection "Display"
        Virtual {width} {height}
    EndSubSection
EndSection
Section "InputDevice"
    Identifier "fingers"
    Driver "inputtest"
    Option "DeviceType" "Touch"
    Option "SocketPath" "{socket}"
EndSection
Section "ServerLayout"
    Identifier "layout"
    Screen "screen"
    InputDevice "fingers"
EndSection
"""


class Touchscreen(Display):
    def __init__(self, folder):
        path = str(folder / "fingers")
        (folder / "xorg.conf").write_text(
            CONFIGURATION.format(width=WIDTH, height=HEIGHT, socket=path))
        super().__init__(server=[XORG, "-config", folder / "xorg.conf", "-configdir", folder,
                                 "-logfile", folder / "xorg.log", "-novtswitch", "-sharevts"])
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.settimeout(PATIENCE)
        wait_for(lambda: self.socket.connect_ex(path) == 0, "the touchscreen")
        self.send(CLIENT_VERSION, struct.pack("HH", 1, 1))
        self.socket.recv(12)

    def send(self, kind, body=b""):
        self.socket.sendall(struct.pack("II", 8 + len(body), kind) + body)

    def touch(self, phase, finger, x, y):
        axes = struct.pack("I8s128d", 0, b"\3", x * AXIS_END / WIDTH, y * AXIS_END / HEIGHT,
                           *[0] * 126)
        self.send(TOUCH, struct.pack("II", finger + 1, PHASES[phase]) + axes)
        self.send(WAIT_FOR_SYNC)
        self.socket.recv(8)

    def close(self):
        super().close()
        self.socket.close()
