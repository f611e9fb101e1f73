"""Two computers with one cable between them and no other, made of namespaces. Root is not needed.

It prints each one's namespaces. Then, for each line on stdin, it loses that share of the packets
from now on (1 is a cut cable), and prints how many UDP packets each computer has sent so far.
Without addresses it makes one computer, which has nothing but loopback.
"""

import ctypes
import fcntl
import json
import os
import random
import select
import socket
import struct
import sys
from pathlib import Path

from pyroute2 import IPRoute

CLONE_NEWNS, CLONE_NEWUSER, CLONE_NEWNET = 0x20000, 0x10000000, 0x40000000
TUNSETIFF, IFF_TUN, IFF_NO_PI = 0x400454CA, 0x1, 0x1000
LIBC = ctypes.CDLL(None, use_errno=True)


def succeed(result):
    if result:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


def become_root_of_nothing():
    user, group = os.getuid(), os.getgid()
    succeed(LIBC.unshare(CLONE_NEWUSER))
    Path("/proc/self/setgroups").write_text("deny")
    Path("/proc/self/uid_map").write_text(f"0 {user} 1")
    Path("/proc/self/gid_map").write_text(f"0 {group} 1")


def plug_in(ip, address):
    plug = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(plug, TUNSETIFF, struct.pack("16sH22x", b"cable", IFF_TUN | IFF_NO_PI))
    ip.link("set", index=socket.if_nametoindex("cable"), state="up")
    ip.addr("add", index=socket.if_nametoindex("cable"), address=address, prefixlen=24)
    return plug


def new_computer(address):
    """Returns its end of the cable, and the paths by which others enter it."""
    succeed(LIBC.unshare(CLONE_NEWNET | CLONE_NEWNS))
    # Or DDS could talk through shared memory.
    succeed(LIBC.mount(b"tmpfs", b"/dev/shm", b"tmpfs", 0, None))
    with IPRoute() as ip:
        ip.link("set", index=socket.if_nametoindex("lo"), state="up")
        plug = plug_in(ip, address) if address else None
    doors = [os.open(f"/proc/self/ns/{kind}", os.O_RDONLY) for kind in ("user", "net", "mnt")]
    return plug, [f"/proc/{os.getpid()}/fd/{door}" for door in doors]


def carry(plugs):
    rng, loss, sent = random.Random(0), 0.0, [0, 0]
    while True:
        for ready in select.select([sys.stdin, *plugs], [], [])[0]:
            if ready is sys.stdin:
                if not (line := sys.stdin.readline()):
                    return
                loss = float(line)
                print(json.dumps(sent), flush=True)
            else:
                end, packet = plugs.index(ready), os.read(ready, 65536)
                sent[end] += packet[0] >> 4 == 4 and packet[9] == socket.IPPROTO_UDP
                if rng.random() >= loss:
                    os.write(plugs[1 - end], packet)


if __name__ == "__main__":
    try:
        become_root_of_nothing()
        plugs, doors = zip(*map(new_computer, sys.argv[1:] or [None]), strict=True)
    except (PermissionError, FileNotFoundError) as error:
        print(json.dumps(str(error)))
    else:
        print(json.dumps(doors), flush=True)
        carry([plug for plug in plugs if plug])
