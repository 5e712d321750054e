"""Set up the kit in its own environment, then open the lessons or run the tests.

python3 start.py         open JupyterLab on the first lesson
python3 start.py test    run the tests (any further arguments go to pytest)
python3 start.py lint    run ruff and mypy
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036  (this file is run before anything checks the version)
    sys.exit("The kit needs Python 3.11 or newer, but this is Python " + sys.version.split()[0])

import hashlib
import os
import subprocess
import venv
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(*arguments: str) -> int:
    """Run the environment's Python. Ctrl+C reaches it too, so wait for it to finish."""
    with subprocess.Popen([str(PYTHON), *arguments], cwd=ROOT) as process:
        while process.poll() is None:
            with suppress(KeyboardInterrupt):
                process.wait()
    return process.returncode


def is_current(stamp: str, fingerprint: str) -> bool:
    path = VENV / stamp
    return PYTHON.exists() and path.is_file() and path.read_text(encoding="utf-8") == fingerprint


def create_environment() -> None:
    """Make .venv, unless it is there. One that has moved with the folder is made afresh."""
    fingerprint = str(ROOT)
    if is_current("made-for", fingerprint):
        return
    print("Making a Python environment in .venv ...", flush=True)
    ours = (VENV / "made-for").exists()
    try:
        venv.create(VENV, with_pip=True, clear=ours, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError, SystemExit):
        sys.exit("Could not make .venv. On Debian or Ubuntu, run: sudo apt install python3-venv")
    (VENV / "made-for").write_text(fingerprint, encoding="utf-8")


def install(extra: str = "") -> None:
    """Install the kit, unless that was done since pyproject.toml last changed."""
    create_environment()
    fingerprint = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if is_current(f"installed-{extra}", fingerprint):
        return
    print("Installing packages. This needs the network, once, and takes a few minutes.", flush=True)
    target = f".[{extra}]" if extra else "."
    if run("-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", target):
        sys.exit("Installing failed; see above. Check the network, then run this again.")
    run("-m", "compileall", "-q", "tangram_lib")
    for stamp in {"installed-", f"installed-{extra}"}:
        (VENV / stamp).write_text(fingerprint, encoding="utf-8")


def main(arguments: list[str]) -> int:
    if not arguments:
        install()
        return run("-m", "tangram_lib", "lab", "notebooks")
    if arguments[0] == "test":
        install("test")
        parallel = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]
        return run("-m", "pytest", *parallel, *arguments[1:])
    if arguments == ["lint"]:
        install("lint")
        checks = [("ruff", "check"), ("ruff", "format", "--check"), ("mypy",)]
        return max(run("-m", *check) for check in checks)
    print(__doc__)
    return 0 if arguments[0] in ("-h", "--help") else 2


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
