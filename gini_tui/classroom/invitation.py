"""What a student needs in order to join."""

from __future__ import annotations

import ipaddress
import socket
from contextlib import suppress
from typing import NamedTuple


class Invitation(NamedTuple):
    command: str
    code: str
    fingerprint: str
    reach: str

    @staticmethod
    def of(host: str, bound: tuple[str, int], code: str, fingerprint: str) -> Invitation:
        """`host` is what the teacher typed, and `bound` the address and port that are listened on."""
        address, only_six = ipaddress.ip_address(bound[0]), ""
        if address.is_unspecified:
            host = _own_address(socket.AF_INET6 if address.version == 6 else socket.AF_INET)
            only_six = " -6" if address.version == 6 else ""
        reach = (
            "Only this computer can join. To open it to the room, add --host 0.0.0.0"
            if address.is_loopback
            else "Anyone who can reach that address and has the code can join."
        )
        return Invitation(f"ssh{only_six} -p {bound[1]} YOURNAME@{host}", code, fingerprint, reach)

    def lines(self, seats: int) -> list[str]:
        """For a server that has no screen."""
        return [
            "Put this on the board. Each student gives a name of their own.",
            "",
            f"    {self.command}",
            f"    join code (the password): {self.code}",
            f"    host key: {self.fingerprint}",
            "",
            self.reach,
            f"There are {seats} seats. Ctrl+c closes the class.",
        ]


def _own_address(family: socket.AddressFamily) -> str:
    """This machine's address of that family on its network, if its name leads to one, and otherwise the name."""
    name = socket.gethostname()
    for each in name, f"{name}.local":
        with suppress(OSError):
            for *_, (text, *_) in socket.getaddrinfo(each, None, family):
                if not ((address := ipaddress.ip_address(text)).is_loopback or address.is_link_local):
                    return str(address)
    return name
