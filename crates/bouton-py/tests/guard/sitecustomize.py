"""Loaded by each process of a test's cluster: notes every address used, and allows only loopback.

The hook runs before the system call, so a refused address is never contacted.
"""

import os
import socket
import sys


def watch(event, arguments):
    if event in ("socket.bind", "socket.connect", "socket.sendto"):
        own, address = arguments
        if own.family in (socket.AF_INET, socket.AF_INET6):
            with open(os.environ["ADDRESS_LOG"], "a") as log:
                print(os.getpid(), event, repr(address[0]), file=log)
            if address[0] != "127.0.0.1":
                raise PermissionError(f"{event} {address} is not on loopback")


sys.addaudithook(watch)
