"""Brings up the loopback interface of a new network namespace, then becomes the command that follows."""

import fcntl
import os
import socket
import struct
import sys

SET_INTERFACE_FLAGS = 0x8914
UP = 1

with socket.socket() as handle:
    fcntl.ioctl(handle, SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", UP))
os.execvp(sys.argv[1], sys.argv[1:])
