"""The worked cases, which are kept beside the project and not in it.

Their own runner judges each step, but the commands run in this process. `.ci/run --full` starts a process for each.
"""

import io
import runpy
import subprocess
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command

from tests.paths import CASE_NAMES, CASES


def run_in_this_process(arguments, **options):
    out, err, status = io.StringIO(), io.StringIO(), 0
    try:
        call_command(*arguments, stdout=out, stderr=err)
    except CommandError as error:
        err.write(f"CommandError: {error}")
        status = error.returncode
    except SystemExit as stop:
        status = stop.code
    return subprocess.CompletedProcess(arguments, status, out.getvalue(), err.getvalue())


@pytest.mark.slow
@pytest.mark.skipif(not CASES.is_dir(), reason="the worked cases are not beside the project")
@pytest.mark.parametrize("name", CASE_NAMES)
def test_the_case_holds(transactional_db, name):
    passes = runpy.run_path(str(CASES / "run"))["passes"]
    passes.__globals__.update(PRODUCT=[], subprocess=SimpleNamespace(run=run_in_this_process))
    assert passes(CASES / name)
