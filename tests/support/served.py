"""A real class server on loopback, and students who join it."""

import asyncio
import re
import subprocess
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path

import asyncssh
import psutil
import pyte
from terminal import PROGRAM, Terminal, environment

CODE = "open sesame"


class Door:
    """A way in to the class that listens on `port`."""

    def connect(self, user="student", code=CODE):
        return asyncssh.connect(
            "127.0.0.1",
            self.port,
            username=user,
            password=code,
            known_hosts=None,
            client_keys=None,
            agent_path=None,
            config=None,
        )


class Server(Door):
    """`limits` overrides some of the server's limits, so that a test need not wait for them."""

    def __init__(self, *words, code=CODE, folder=".", **limits):
        patched = f"from gini_tui.classroom import limits; vars(limits).update({limits}); import gini_tui.__main__"
        self.path = Path(folder) / "server.log"
        words = *words, "--host", "127.0.0.1"  # Last, so that it holds even for a command out of the docs.
        with open(self.path, "w") as log:
            self.process = subprocess.Popen(
                [*([sys.executable, "-c", patched] if limits else PROGRAM), "serve", "--port", "0", *map(str, words)],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=environment(GINI_TUI_CODE=code),
            )
        self.port = int(re.search(r"ssh -p (\d+)", self.wait_for("Ctrl+c"))[1])

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.terminate()
        self.process.wait(20)

    @property
    def log(self):
        return self.path.read_text()

    def wait_for(self, words):
        eventually(lambda: words in self.log or self.process.poll() is not None)
        assert words in self.log, self.log
        return self.log

    def family(self):
        """The server, the fork server, and then each student's app."""
        return [psutil.Process(self.process.pid), *psutil.Process(self.process.pid).children(recursive=True)]


def eventually(holds, seconds=30):
    deadline = time.monotonic() + seconds
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Student:
    def __init__(self, connection, session, size):
        self.connection, self.session, self.output = connection, session, b""
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)

    def send(self, text):
        self.session.stdin.write(text.encode())

    @property
    def text(self):
        return "\n".join(self.screen.display)

    @property
    def seat(self):
        return re.search(r"seat (\d{4})", self.screen.display[0])[1]

    async def wait_for(self, words):
        try:
            async with asyncio.timeout(30):
                while words not in self.text and words not in " ".join(self.text.split()):
                    data = await self.session.stdout.read(2**16)
                    assert data, self.text
                    self.output += data
                    self.stream.feed(data)
        except TimeoutError:
            raise AssertionError(f"{words!r} never showed:\n{self.text}") from None
        return self

    async def last_words(self):
        """All that is printed after the app has left the screen."""
        self.output += await asyncio.wait_for(self.session.stdout.read(), 30)
        return self.output.decode().rpartition("\x1b[?1049l")[2].replace("\r", "")


@asynccontextmanager
async def joined(server, user="student", size=(80, 24), term="xterm-256color", **more):
    async with server.connect(user) as connection:
        yield Student(
            connection, await connection.create_process(term_type=term, term_size=size, encoding=None, **more), size
        )


class Teacher(Door):
    """A class with the teacher's screen on a real terminal."""

    def __init__(self, *words, **more):
        self.terminal = Terminal("serve", "--port", 0, *words, GINI_TUI_CODE=CODE, **more).wait_for("connected")
        self.process, self.port = self.terminal.process, int(re.search(r"ssh -p (\d+)", self.terminal.text)[1])

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.terminate()
        self.terminal.status(60)
        self.terminal.hang_up()

    family = Server.family


def ssh(server, *words, options=(), code=CODE, user="ada", **more):
    """OpenSSH's own client, once it has given the code."""
    settings = "UserKnownHostsFile=/dev/null", "StrictHostKeyChecking=no", "PubkeyAuthentication=no"
    plain = ["-F", "/dev/null", *(f"-o{each}" for each in settings), *options, "-p", server.port, "-l", user]
    terminal = Terminal(*plain, "127.0.0.1", *words, program=["ssh"], **more)
    return terminal if code is None else terminal.wait_for("password:").press(code, "enter")
