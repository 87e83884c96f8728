"""What is found out before any server starts, and what the doctor says of it."""

import socket

import pytest
from pydantic import SecretStr

from epigraph.cli.doctor import diagnose
from epigraph.core.errors import EpigraphError
from epigraph.db.managed import neo4j_address
from epigraph.db.managed.ports import choose_ports
from epigraph.settings import Settings
from tests.support.neo4j_server import managed_settings


@pytest.fixture
def settings(tmp_path):
    return managed_settings(tmp_path / "home").model_copy(update={"cache": tmp_path / "cache"})


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


def refusal(settings):
    with pytest.raises(EpigraphError) as caught, neo4j_address(settings):
        pass
    assert "\n" not in str(caught.value)
    return str(caught.value)


def faults(settings):
    return {each.check: each.fix for each in diagnose(settings) if not each.ok}


def test_a_configured_neo4j_needs_no_folder(settings):
    given = {"neo4j_uri": "bolt://127.0.0.1:1", "neo4j_password": SecretStr("p")}
    with neo4j_address(settings.model_copy(update=given)) as address:
        assert (address.uri, address.password) == ("bolt://127.0.0.1:1", "p")
    assert not settings.home.exists()


def test_missing_java_is_named(settings, monkeypatch, tmp_path):
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "no Java was found" in refusal(settings)
    assert "Install" in faults(settings)["Java"]


@pytest.mark.parametrize(("version", "major"), [("1.8.0_402", 8), ("11.0.2", 11)])
def test_old_java_in_java_home_is_named(settings, monkeypatch, tmp_path, version, major):
    java = tmp_path / "bin" / "java"
    java.parent.mkdir()
    java.write_text(f"#!/bin/sh\necho 'openjdk version \"{version}\"' >&2\n")
    java.chmod(0o755)
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))
    assert f"is Java {major}. Point JAVA_HOME" in refusal(settings)


def test_a_busy_usual_port_gives_way_to_a_free_one(busy_port):
    unset = Settings(bolt_port=None, browser_port=None)
    ports = choose_ports(unset, usual=(busy_port, busy_port))
    assert len({busy_port, ports.bolt, ports.browser}) == 3


def test_a_busy_port_that_was_asked_for_is_refused(settings, busy_port):
    settings = settings.model_copy(update={"bolt_port": busy_port})
    assert f"Port {busy_port} is busy" in refusal(settings)
    assert "EPIGRAPH_BOLT_PORT" in faults(settings)["Neo4j"]


def test_a_data_folder_that_is_a_file_is_refused(settings):
    settings.home.touch()
    assert "EPIGRAPH_HOME" in refusal(settings)
    assert "EPIGRAPH_HOME" in faults(settings)["Data folder"]


def test_the_doctor_starts_and_downloads_nothing(settings, tmp_path):
    assert faults(settings) == {}
    assert list(tmp_path.iterdir()) == []
