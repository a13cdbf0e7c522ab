"""Holds a real process at a chosen point, so that a test can kill it there or let another overtake it.

`python -m tests.processes.tripwire FOLDER FUNCTION CALLER MODULE ARGS…` runs MODULE, and waits each time that
FUNCTION returns somewhere below a function named CALLER.
"""

import pkgutil
import runpy
import sys
import tempfile
import time
import traceback
from pathlib import Path


class Tripwire:
    def __init__(self, home, function, caller):
        self.folder = Path(tempfile.mkdtemp(dir=home))
        self.arguments = ("-m", "tests.processes.tripwire", self.folder, function, caller)

    def is_reached(self):
        return (self.folder / "reached").exists()

    def release(self):
        (self.folder / "released").touch()


def _arm(folder, function, caller):
    path, _dot, name = function.rpartition(".")
    owner = pkgutil.resolve_name(path)
    original = getattr(owner, name)

    def held(*args, **kwargs):
        result = original(*args, **kwargs)
        if any(frame.f_code.co_name == caller for frame, _line in traceback.walk_stack(sys._getframe())):
            (folder / "reached").touch()
            while not (folder / "released").exists():
                time.sleep(0.02)
        return result

    setattr(owner, name, held)


if __name__ == "__main__":
    import django

    folder, function, caller, *sys.argv = sys.argv[1:]
    django.setup()
    _arm(Path(folder), function, caller)
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
