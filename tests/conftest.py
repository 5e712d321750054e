"""Property tests are seeded, and never timed."""

import io
import sys

import pytest
from hypothesis import HealthCheck, settings

from tangram_lib.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture
def tangram(capsys, monkeypatch):
    """Runs a command in this process: tangram("solve", stdin="...") gives (status, out, err)."""

    def run(*words, stdin=""):
        content = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run
