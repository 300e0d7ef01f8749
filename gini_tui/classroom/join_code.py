"""The join code and the host key."""

from __future__ import annotations

import asyncio
import hmac
import os
import secrets
from pathlib import Path

import asyncssh
from asyncssh.saslprep import SASLPrepError, saslprep

from gini_tui.classroom import limits
from gini_tui.core.errors import InputError
from gini_tui.data.save.recovery import state_folder

_UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"


def as_it_arrives(text: str) -> str:
    """A name or a password after SSH's normalisation, in which p² is p2. A text that this forbids stays as it is."""
    try:
        return saslprep(text)
    except SASLPrepError:
        return text


def take_any_login() -> None:
    """asyncssh drops a login that SASLprep forbids, such as one with an emoji, and has no setting for that."""
    for module in asyncssh.auth, asyncssh.connection:
        vars(module)["saslprep"] = as_it_arrives


class JoinCode:
    """Checks codes one at a time, and only a wrong one holds up the next.

    So guesses come no faster from many connections than from one, yet no address is
    ever barred: a class behind the guesser's address waits a moment, and gets in.
    """

    def __init__(self, code: str) -> None:
        self._is_made_up = not code
        self.code = code or "-".join("".join(secrets.choice(_UNMISTAKABLE) for _ in range(3)) for _ in range(2))
        self._turn = asyncio.Lock()
        self._expected = self._plain(as_it_arrives(self.code))
        if not self._expected:
            raise InputError("The join code in GINI_TUI_CODE has nothing in it to type. Choose another.")

    async def admits(self, typed: str) -> bool:
        async with self._turn:
            if hmac.compare_digest(self._plain(typed), self._expected):
                return True
            await asyncio.sleep(limits.GUESS_SECONDS)
        await asyncio.sleep(limits.WRONG_SECONDS)
        return False

    def _plain(self, code: str) -> bytes:
        """A code that was read off a board may be typed in capitals, or without its dash."""
        code = "".join(code.lower().replace("-", "").split()) if self._is_made_up else code
        return code.encode(errors="backslashreplace")


def host_key(named: str | None) -> asyncssh.SSHKey:
    """The key that was made on the first run, so that students are not warned of a changed one."""
    try:
        path = Path(named).expanduser() if named else state_folder(create=True) / "host-key"
        if not path.exists():
            with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as stream:
                stream.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        key = asyncssh.read_private_key(path)
        if path.stat().st_mode & 0o077:
            raise InputError(f"Others can read the host key {path}. Make it private with chmod 600.")
    except OSError as error:
        raise InputError(
            f"Cannot use the host key {error.filename}: {error.strerror}. Name another with --host-key."
        ) from error
    except (asyncssh.KeyImportError, asyncssh.KeyEncryptionError) as error:
        raise InputError(f"{path} is not a private key without a passphrase. Name another with --host-key.") from error
    return key
