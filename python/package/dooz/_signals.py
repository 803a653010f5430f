"""Lets Ctrl-C reach native code that runs on the main thread.

The work stays on the caller's thread, so that a function player keeps what belongs to it, such as
`torch.no_grad()`. Python runs no handler meanwhile, but it does write each signal to a socket.
"""

import os
import signal
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from dooz._native import Job


@contextmanager
def interruptible(job: Job) -> Iterator[Job]:
    if threading.current_thread() is not threading.main_thread():
        yield job
        return

    listener, bell = socket.socketpair()
    bell.setblocking(False)
    earlier = -1

    def watch() -> None:
        with listener:
            while signals := listener.recv(64):
                if signal.SIGINT in signals:
                    job.stop()

                # An event loop may be waiting for them too.
                with suppress(OSError):
                    os.write(earlier, signals)

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    earlier = signal.set_wakeup_fd(bell.fileno())

    try:
        yield job
    finally:
        signal.set_wakeup_fd(earlier)

        # A process that was forked meanwhile holds the socket too, so closing it would not do.
        bell.shutdown(socket.SHUT_WR)
        bell.close()
        watcher.join()
