"""Makes the virtual environment of `./play` and `./check`. Needs nothing but Python."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
UV = "uv==0.13.15"


def _works(*command: object, folder: Path | None = None) -> bool:
    try:
        return (
            subprocess.run([str(part) for part in command], capture_output=True, cwd=folder).returncode == 0
        )
    except OSError:
        return False


def prepare(purpose: str, with_uv: bool = False) -> None:
    """Install requirements/PURPOSE.txt and this checkout, unless neither has changed since the last time."""
    locked, stamp = ROOT / "requirements" / f"{purpose}.txt", FOLDER / f"{purpose}.stamp"
    inputs = locked.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    digest = hashlib.sha256(inputs).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == digest:
        return
    print("Installing wartable into .venv; only the first start takes this long.", flush=True)
    if _works(PYTHON, "-m", "pip", "--version") or _works(sys.executable, "-m", "venv", "--clear", FOLDER):
        pip = [str(PYTHON), "-m", "pip"]
    else:
        pip = _borrowed_pip()
    install, wanted = [*pip, "install", "--quiet", "--disable-pip-version-check"], ["-r", locked, "-e", ROOT]
    # uv is several times faster, but knows nothing of a mirror that only pip has been told of.
    uv = [PYTHON, "-m", "uv", "pip", "install", "--python", PYTHON]
    done = with_uv and _works(*install, UV) and _works(*uv, *wanted)
    if not done and subprocess.run([*install, *map(str, wanted)]).returncode:
        sys.exit("The install failed: see the message above. It needs a connection to PyPI.")
    stamp.write_text(digest)


def _borrowed_pip() -> list[str]:
    """Debian and Ubuntu ship Python without the part that puts pip into a new environment."""
    if _works(sys.executable, "-m", "venv", "--clear", "--without-pip", FOLDER):
        if _works(sys.executable, "-m", "pip", "--python", PYTHON, "--version"):
            return [sys.executable, "-m", "pip", "--python", str(PYTHON)]
        if wheel := _debians_pip():
            _works(PYTHON, wheel / "pip", "install", "--no-index", wheel)
            return [str(PYTHON), "-m", "pip"]
        shutil.rmtree(FOLDER)
    sys.exit(
        "This Python cannot make a virtual environment. On Debian or Ubuntu: sudo apt install python3-venv"
    )


def _debians_pip() -> Path | None:
    """The wheel of pip from the system's own archive, unpacked inside the environment. It needs no root."""
    folder = FOLDER / "pip-wheel"
    folder.mkdir()
    fetch = ("apt-get", "download", "python3-pip-whl")
    if not _works(*fetch, folder=folder):
        # A new system has no lists of packages yet.
        _works("apt-get", "update")
        _works(*fetch, folder=folder)
    for package in folder.glob("*.deb"):
        _works("dpkg-deb", "--extract", package, folder)
    return next(folder.rglob("pip-*.whl"), None)
