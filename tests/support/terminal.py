"""A program on a real pseudo-terminal, and the screen that its bytes make."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import termios
import time

import pyte

PROGRAM = [os.path.join(os.path.dirname(sys.executable), "gini-tui")]
KEYS = {
    "enter": "\r",
    "escape": "\x1b",
    "tab": "\t",
    "space": " ",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "home": "\x1b[H",
    "end": "\x1b[F",
    "pageup": "\x1b[5~",
    "pagedown": "\x1b[6~",
    "ctrl+c": "\x03",
}


def environment(**changes):
    """As a login over SSH has it. A value of None removes a variable."""
    kept = {name: os.environ[name] for name in ("PATH", "HOME", "XDG_STATE_HOME") if name in os.environ}
    merged = kept | {"TERM": "xterm-256color", "LANG": "C.UTF-8"} | changes
    return {name: str(value) for name, value in merged.items() if value is not None}


class Screen(pyte.Screen):
    def select_graphic_rendition(self, *codes, **private):
        """pyte has no faint text, so it is kept as blinking text, which the app never uses."""
        codes = list(codes)
        plain = codes[: codes.index(38)] if 38 in codes else codes
        super().select_graphic_rendition(*(5 if code == 2 else code for code in plain), *codes[len(plain) :])


class Terminal:
    def __init__(self, *words, program=PROGRAM, size=(80, 24), stdin=None, cwd=None, setup=None, **variables):
        self.master, self.slave = pty.openpty()
        self.screen = Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.output, self.shown = b"", 0
        self.resize(*size)

        def own_terminal():
            fcntl.ioctl(2, termios.TIOCSCTTY, 0)
            if setup:
                setup()

        self.began = time.perf_counter()
        self.process = subprocess.Popen(
            [*program, *map(str, words)],
            stdin=self.slave if stdin is None else stdin,
            stdout=self.slave,
            stderr=self.slave,
            env=environment(**variables),
            cwd=cwd,
            start_new_session=True,
            preexec_fn=own_terminal,
        )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        for descriptor in filter(None, (self.master, self.slave)):
            os.close(descriptor)
        self.master = self.slave = None

    def resize(self, columns, lines):
        self.screen.resize(lines, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", lines, columns, 0, 0))

    def read(self, seconds):
        """Whether anything came in that time."""
        if select.select([self.master], [], [], seconds)[0]:
            self.output += os.read(self.master, 2**16)
            self.last_byte = time.perf_counter()
            return True
        return False

    def settle(self, quiet=0.1):
        while self.read(quiet):
            pass
        return self

    @property
    def text(self):
        self.stream.feed(self.output[self.shown :])
        self.shown = len(self.output)
        return "\n".join(self.screen.display)

    def wait_for(self, wanted, seconds=30):
        deadline = time.monotonic() + seconds
        while wanted not in self.text:
            assert time.monotonic() < deadline, f"{wanted!r} never showed:\n{self.text}"
            self.read(0.05)
        return self

    def send(self, data):
        data = data.encode() if isinstance(data, str) else data
        while data:
            self.read(0)
            data = data[os.write(self.master, data[:1024]) :]

    def press(self, *keys):
        for key in keys:
            self.send(KEYS.get(key, key))
            self.settle(0.15 if key == "escape" else 0.03)
        return self

    def paste(self, text):
        self.send(f"\x1b[200~{text}\x1b[201~")
        return self

    def status(self, seconds=30):
        """The exit status, once the program has ended."""
        deadline = time.monotonic() + seconds
        while self.process.poll() is None:
            assert time.monotonic() < deadline, "the program did not end"
            self.read(0.02) if self.master else time.sleep(0.02)
        if self.master:
            self.settle(0.02)
        return self.process.returncode
