"""The `dengji` program is also `manage.py`."""

import io
import os
import sys
from pathlib import Path

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "federation.settings")
    if sys.argv[1:2] == ["serve"] and "--demo" in sys.argv:
        # Settings load before arguments are parsed, and the demo must not land in the real data folder.
        os.environ.setdefault("DENGJI_HOME", str(Path.home() / ".dengji-demo"))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", newline="\n", line_buffering=True)
    execute_from_command_line(sys.argv)
