"""Prints the managed Neo4j's `jars.lock`: every jar, as Maven resolves them. Needs `mvn`."""

import hashlib
import shutil
import subprocess
import tempfile
from pathlib import Path

ROOTS = [("org.neo4j", "neo4j", "5.26.30"), ("org.neo4j.client", "neo4j-browser", "5.24.0")]


def resolve(folder: Path) -> Path:
    dependencies = "".join(
        f"<dependency><groupId>{group}</groupId><artifactId>{artifact}</artifactId>"
        f"<version>{version}</version></dependency>"
        for group, artifact, version in ROOTS
    )
    (folder / "pom.xml").write_text(
        "<project><modelVersion>4.0.0</modelVersion><groupId>epigraph</groupId>"
        "<artifactId>pins</artifactId><version>1</version>"
        f"<dependencies>{dependencies}</dependencies></project>"
    )
    goal = ["dependency:copy-dependencies", "-Dmdep.useRepositoryLayout", "-DoutputDirectory=jars"]
    mvn = shutil.which("mvn") or "mvn"
    subprocess.run([mvn, "-B", "-q", *goal], cwd=folder, check=True, stdout=2)
    return folder / "jars"


def pin(jar: Path, repository: Path) -> str:
    *group, artifact, version, _ = jar.relative_to(repository).parts
    classifier = jar.stem.removeprefix(f"{artifact}-{version}").removeprefix("-")
    coordinates = ":".join(filter(None, [".".join(group), artifact, version, classifier]))
    return f"{coordinates} {jar.stat().st_size} {hashlib.sha256(jar.read_bytes()).hexdigest()}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        jars = resolve(Path(scratch))
        print("# Coordinates, bytes and SHA-256. Written by scripts/pin_neo4j.py.")
        print("\n".join(sorted(pin(jar, jars) for jar in jars.rglob("*.jar"))))
