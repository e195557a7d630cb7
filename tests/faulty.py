"""What child processes do in tests: crash, hang, and wait to be stopped."""

import os
import subprocess
import sys
import time

from nazeer.processes import COMMAND


def faulty_parser(statement):
    """A value for `processes.COMMAND`: a child that runs the statement in place of parsing."""
    patch = f"from nazeer.read import documents; documents.text_of = lambda *_: exec({statement!r})"
    return sys.executable, "-c", f"{patch}; {COMMAND[-1]}"


def double(batch):
    if "crash" in batch:
        os._exit(9)
    if "hang" in batch:
        time.sleep(600)
    return [2 * each for each in batch]


def double_unless_helping(piece):
    leader, items = piece
    if os.getpid() != leader:
        os._exit(9)
    return double(items)


def report_then_wait(progress):
    try:
        progress("Waiting", os.getpid(), None)
        while True:
            time.sleep(0.01)
    except KeyboardInterrupt:
        return "saved"


def hang_beside_a_program(progress):
    program = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
    progress("Started", program.pid, None)
    program.wait()
