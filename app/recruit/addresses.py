"""Addresses that other people's devices can reach."""

import socket
from ipaddress import IPv4Address

import psutil

EVERY_INTERFACE = ("0.0.0.0", "::")
THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")
# Containers, virtual machines and tunnels have addresses too, which a classroom cannot reach.
VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale")


def network_addresses() -> list[str]:
    """This computer's addresses on its networks, the likeliest first."""
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower().startswith(VIRTUAL), IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == socket.AF_INET
    ]
    return [str(ip) for _, ip in sorted(found) if not (ip.is_loopback or ip.is_link_local)]


def reachable_hosts(listening_on: str) -> list[str]:
    """Empty if only this computer can reach a server that listens there."""
    if listening_on in EVERY_INTERFACE:
        return network_addresses()
    return [] if listening_on in THIS_COMPUTER else [listening_on]
