"""Installing jars: one small one from Maven Central, and a made-up one from a mirror."""

import base64
import hashlib
import socket
from pathlib import Path
from types import SimpleNamespace

import pytest

from kb import InputError, ServerError
from kb.server.jars import JAR_LIST, Distribution
from kb_cypher import silent


@pytest.fixture
def listing(tmp_path, monkeypatch):
    """A list of one real jar."""
    lines = JAR_LIST.read_text().splitlines()
    path = tmp_path / "jars.txt"
    path.write_text(next(line for line in lines if line.startswith("org.neo4j:neo4j:")))
    monkeypatch.setenv("KB_NEO4J_JARS", str(path))
    return path


@pytest.fixture
def mirrored(host, listing, tmp_path, monkeypatch):
    """A distribution of one jar, which is in the mirror that KB_MAVEN_MIRROR names."""
    jar = host.folder / "org/neo4j/neo4j/5.0/neo4j-5.0.jar"
    jar.parent.mkdir(parents=True)
    jar.write_bytes(b"jar")
    listing.write_text(f"org.neo4j:neo4j:5.0 {hashlib.sha256(b'jar').hexdigest()}")
    monkeypatch.setenv("KB_MAVEN_MIRROR", host.url)
    return Distribution(tmp_path / "cache")


@pytest.fixture
def maven_settings(mirrored, tmp_path, monkeypatch):
    monkeypatch.delenv("KB_MAVEN_MIRROR")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    (tmp_path / ".m2").mkdir()
    return tmp_path / ".m2" / "settings.xml"


def installed(distribution):
    return [path.read_bytes() for path in distribution.libraries.iterdir()]


def test_every_jar_has_a_checksum_and_a_name_of_its_own(tmp_path):
    jars = Distribution(tmp_path).jars
    assert {len(jar.sha256) for jar in jars} == {64}
    assert len({jar.name for jar in jars}) == len(jars) > 200


def test_a_damaged_jar_is_fetched_again_and_a_sound_one_is_not(listing, tmp_path, caplog):
    distribution = Distribution(tmp_path)
    distribution.install(silent)
    (file,) = distribution.libraries.iterdir()
    sound = file.read_bytes()

    file.write_bytes(sound[:-1] + b"!")
    distribution.install(silent)
    assert file.read_bytes() == sound
    assert "is damaged" in caplog.text

    distribution.install(lambda *step: pytest.fail("fetched a sound jar"))


def test_a_download_with_another_checksum_is_not_installed(mirrored, host):
    next(host.folder.rglob("*.jar")).write_bytes(b"<html>Sign in")
    with pytest.raises(ServerError, match="wrong checksum"):
        mirrored.install(silent)
    assert installed(mirrored) == []


def test_a_jar_is_asked_for_again(mirrored, host):
    host.answers += [502, 502, 503]
    mirrored.install(silent)
    assert installed(mirrored) == [b"jar"]


@pytest.fixture
def waits(monkeypatch):
    monkeypatch.setattr("kb.server.maven.time", SimpleNamespace(sleep=(found := []).append))
    return found


@pytest.mark.parametrize(("headers", "seconds"), [({"Retry-After": "7"}, 7), ({}, 10)])
def test_a_rate_limit_is_waited_for_aloud(mirrored, host, waits, caplog, headers, seconds):
    host.answers, host.headers = [429], headers
    mirrored.install(silent)
    assert (installed(mirrored), waits) == ([b"jar"], [seconds])
    assert f"Waiting {seconds} seconds" in caplog.text


@pytest.mark.parametrize(("retry_after", "requests", "waited"), [("60", 2, 60), ("900", 1, 0)])
def test_a_lasting_rate_limit_fails_soon(mirrored, host, waits, retry_after, requests, waited):
    host.answers, host.headers = [429] * 20, {"Retry-After": retry_after}
    with pytest.raises(ServerError, match="429 Too Many"):
        mirrored.install(silent)
    assert (len(host.asked), sum(waits)) == (requests, waited)


@pytest.mark.parametrize("answer", ["401 Unauthorized", "404 Not Found", "503 Service"])
def test_a_failure_names_the_mirror_and_its_answer(mirrored, host, answer):
    host.answers += [int(answer[:3])] * 20
    with pytest.raises(ServerError, match=f"(?s)KB_MAVEN_MIRROR: .*{answer}.*PROXY.*NEO4J_URI"):
        mirrored.install(silent)


@pytest.mark.parametrize(
    ("address", "cause"),
    [("http://ann:secret@127.0.0.1:{}", "refused"), ("ann:secret@127.0.0.1:{}", "No connection")],
)
def test_a_failure_names_its_cause_and_no_password(mirrored, monkeypatch, address, cause):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("KB_MAVEN_MIRROR", address.format(deaf.getsockname()[1]))
        with pytest.raises(ServerError, match=cause) as raised:
            mirrored.install(silent)
    assert "secret" not in str(raised.value)


def test_mavens_own_settings_give_the_mirror_and_login(mirrored, maven_settings, host, monkeypatch):
    monkeypatch.setenv("MIRROR_PASSWORD", "p@ss/word")
    maven_settings.write_text(f"""
        <settings xmlns="urn:any"><mirrors>
          <mirror><id>a</id><mirrorOf>*,!central</mirrorOf><url>{host.url}other</url></mirror>
          <mirror><id>b</id><mirrorOf>external:*, jboss</mirrorOf><url>{host.url}</url></mirror>
        </mirrors><servers><server>
          <id>b</id><username>ann</username><password>${{env.MIRROR_PASSWORD}}</password>
        </server></servers></settings>""")
    mirrored.install(silent)
    assert installed(mirrored) == [b"jar"]
    assert host.logins == {f"Basic {base64.b64encode(b'ann:p@ss/word').decode()}"}


def test_settings_that_cannot_be_read_are_named(mirrored, maven_settings):
    maven_settings.write_text("<settings><mirrors></settings>")
    with pytest.raises(InputError, match=r"settings\.xml: mismatched tag: line 1"):
        mirrored.install(silent)
