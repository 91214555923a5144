"""This machine's address on the local network, read from its interfaces with no outside request."""

import socket
from ipaddress import ip_address

import psutil

EVERYWHERE = (None, "", "0.0.0.0", "::")  # the hosts that stand for every interface
# Bridges of containers and virtual machines, and tunnels: no phone reaches these.
VIRTUAL = (
    "docker",
    "br-",
    "virbr",
    "vmnet",
    "vmware",
    "vbox",
    "virtualbox",
    "vethernet",
    "tun",
    "utun",
    "wg",
    "tailscale",
)


def local_address() -> str | None:
    """The IPv4 address that other devices are likeliest to reach, if there is one."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (
            name.lower().startswith(VIRTUAL),
            address.is_link_local,
            not name.lower().startswith("w"),
            entry.address,
        )
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
        if not (address := ip_address(entry.address)).is_loopback
    ]
    return min(found)[-1] if found else None


def shared_host(listening_on: str | None) -> str | None:
    """What takes the place of localhost in an address for others; None if they cannot connect."""
    return local_address() if listening_on in EVERYWHERE else None
