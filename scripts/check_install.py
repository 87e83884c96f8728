"""Installs Epigraph afresh and runs its demo elsewhere: `python -m scripts.check_install [git]`.

By default it builds the wheel into dist/ and installs that. With `git` it installs the last commit.
"""

import asyncio
import os
import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

import httpx2

from epigraph.db.managed.ports import spare_ports
from tests.support.api import Api
from tests.support.processes import server_process, without_settings

ROOT = Path(__file__).resolve().parents[1]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
PACKED = {
    ROOT / "cypher": "cypher",
    ROOT / "server" / "epigraph": "",
}


def build_wheel() -> str:
    for old in (ROOT / "dist").glob("epigraph-*.whl"):
        old.unlink()
    subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", ROOT / "dist", ROOT], check=True)
    return str(next((ROOT / "dist").glob("epigraph-*.whl")))


def install(source: str, folder: Path) -> Path:
    """Only what the package itself asks for, at the locked versions. Returns the interpreter."""
    venv.create(folder, symlinks=os.name != "nt")
    python = folder / ("Scripts" if os.name == "nt" else "bin") / "python"
    pins = ["--constraint", ROOT / "requirements.lock"]
    subprocess.run([*PIP, "--python", python, "install", "--no-compile", *pins, source], check=True)
    return python


def left_out(folder: Path) -> list[str]:
    """The committed files of the package that the installation lacks."""
    installed = next(folder.glob("**/site-packages/epigraph"))
    return [
        name
        for source, target in PACKED.items()
        for name in _committed(source)
        if (source / name).exists() and not (installed / target / name).exists()
    ]


def _committed(folder: Path) -> list[str]:
    listing = ["git", "ls-tree", "-r", "--name-only", "HEAD"]
    return subprocess.check_output(listing, cwd=folder, text=True).splitlines()


async def run_demo(python: Path, home: Path) -> None:
    """As a new user would: on a managed Neo4j, with no model and nothing from this checkout."""
    ports = spare_ports()
    environment = without_settings() | {
        "PYTHONPATH": "",
        "EPIGRAPH_HOME": str(home),
        "EPIGRAPH_BOLT_PORT": str(ports.bolt),
        "EPIGRAPH_BROWSER_PORT": str(ports.browser),
    }
    async with (
        server_process(environment, command="demo", python=python) as server,
        httpx2.AsyncClient(trust_env=False, timeout=60) as http,
    ):
        api = Api(http, server.url, re.search(r"^Key +(\S+)", server.output, re.M)[1], "demo")
        assert (await api.get("chats", "totalCount"))["totalCount"], "The demo has no chats."
        for page in ("/", "/static/app.js", "/static/graphiql/start.js"):
            (await http.get(server.url + page)).raise_for_status()


def main() -> None:
    source = f"git+{ROOT.as_uri()}" if sys.argv[1:] == ["git"] else build_wheel()
    with tempfile.TemporaryDirectory(prefix="epigraph-install-") as name:
        folder = Path(name)
        python = install(source, folder / "venv")
        if missing := left_out(folder / "venv"):
            sys.exit(f"The installation lacks {', '.join(missing)}.")
        os.chdir(folder)
        asyncio.run(run_demo(python, folder / "home"))
        os.chdir(ROOT)
    print(f"{source} installs, and serves its demo from another folder.")


if __name__ == "__main__":
    main()
