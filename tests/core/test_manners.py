"""Nothing leaves the machine, and other people's tools work as they would without kb."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import click
import pytest
from huggingface_hub import constants
from packaging.requirements import Requirement

from kb.cli import main
from kb_analytics.embeddings.pretrained import pretrained

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]

DOWNLOAD = """
from huggingface_hub import constants
from kb_loaders import encoder
from kb_loaders.errors import ReadError

try:
    encoder.download(print)
except ReadError as error:
    print(error, constants.HF_HUB_DISABLE_TELEMETRY, constants.HF_HUB_DISABLE_XET)
"""
JOBS = """
import sys

def refuse_other_hosts(event, arguments):
    if event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    elif event == "socket.getaddrinfo":
        host = arguments[0]
    else:
        return
    if host not in ("localhost", "127.0.0.1", "::1"):
        print("called", host)
        raise OSError(host)

sys.addaudithook(refuse_other_hosts)
import kb

with kb.open() as db:
    db.predict("bug", classifier="bayes", workers=1)
    db.cluster("bug", workers=1)
    db.substitute("She caught a *bug*")
    db.export_solr(sys.argv[1])
"""
RUNTIME = """
import os, sys

def note(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"))

sys.addaudithook(note)
import kb

kb.open().disambiguate("a bug")
"""
SPACY = """
import spacy
from spacy.tokens import Doc, Token

Token.set_extension("sense", default="mine")
nlp = spacy.blank("en")
assert nlp.has_factory("kb_senses") and not Doc.has_extension("senses")
assert nlp("a")[0]._.sense == "mine"
nlp.add_pipe("kb_senses")
spacy.blank("en").add_pipe("kb_senses")
assert nlp.make_doc("a")[0]._.sense == "mine" and nlp.make_doc("a")._.senses == []
"""


def python(code, *arguments, env=None):
    command = [sys.executable, "-c", code, *arguments]
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done


def test_the_hub_is_asked_for_files_alone_and_its_settings_are_restored(host, tmp_path):
    switches = ("HF_", "DISABLE_TELEMETRY", "DO_NOT_TRACK")
    env = {name: value for name, value in os.environ.items() if not name.startswith(switches)}
    env |= {"HF_ENDPOINT": host.url.rstrip("/"), "HF_HOME": str(tmp_path / "hub")}
    assert python(DOWNLOAD, env=env).stdout.endswith("False False\n")
    assert [path for path in host.asked if "/resolve/" not in path] == []


def test_transformers_loads_without_telemetry(monkeypatch):
    def settings(*_, **__):
        converts = "DISABLE_SAFETENSORS_CONVERSION" not in os.environ
        return constants.HF_HUB_DISABLE_TELEMETRY, constants.HF_HUB_DISABLE_XET, converts

    monkeypatch.setitem(sys.modules, "torch", Mock())
    monkeypatch.setitem(
        sys.modules, "transformers", Mock(AutoConfig=Mock(from_pretrained=settings))
    )
    before = settings()
    assert pretrained("AutoConfig", "any") == (True, True, False)
    assert settings() == before


def test_the_jobs_call_no_other_host(db, tmp_path):
    assert python(JOBS, tmp_path / "synonyms.txt").stdout == ""


def test_onnx_runtime_is_told_to_keep_quiet_before_it_is_imported(db):
    pytest.importorskip("onnxruntime")
    env = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    assert python(RUNTIME, env=env).stdout.split()[0] == "1"


def test_spacy_keeps_a_users_own_extension():
    pytest.importorskip("spacy")
    notices = python(SPACY).stderr
    assert "Token._.sense is already registered" in notices
    assert "Doc._.senses" not in notices


def test_windows_gets_its_arguments_as_typed(tmp_path, monkeypatch, capsys):
    @click.command()
    @click.argument("texts", nargs=-1)
    def echo(texts):
        click.echo(" ".join(texts))

    (tmp_path / "banknotes.txt").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(main.commands, "echo", echo)
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["kb", "echo", "*bank*", "$KB_HOME", "~"])
    main(standalone_mode=False)
    assert capsys.readouterr().out == "*bank* $KB_HOME ~\n"


def test_no_requirement_names_the_stranger_called_kb():
    extras = [line for lines in PROJECT["optional-dependencies"].values() for line in lines]
    names = {Requirement(line).name for line in PROJECT["dependencies"] + extras}
    assert "kb" not in names | {PROJECT["name"]}


@pytest.mark.parametrize(
    ("version", "platform", "machine", "has_wheel"),
    [
        ("3.13", "darwin", "x86_64", True),
        ("3.14", "darwin", "x86_64", False),
        ("3.14", "darwin", "arm64", True),
        ("3.14", "linux", "x86_64", True),
        ("3.15", "linux", "x86_64", False),
    ],
)
def test_onnx_runtime_is_required_where_it_has_wheels(version, platform, machine, has_wheel):
    (runtime,) = (Requirement(line) for line in PROJECT["dependencies"] if "onnxruntime" in line)
    system = {"python_version": version, "sys_platform": platform, "platform_machine": machine}
    assert runtime.marker.evaluate(system) == has_wheel
