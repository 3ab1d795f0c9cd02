"""What keeps the tree easy to read and safe to install."""

import inspect
import subprocess
import sys
from pathlib import Path

import pytest

import kb
from kb_analytics import models

ROOT = Path(__file__).parents[2]
METHODS = {
    name: method
    for name, method in inspect.getmembers(kb.KnowledgeBase, inspect.isfunction)
    if method.__module__.startswith("kb.api.")
}


@pytest.mark.parametrize("name", METHODS)
def test_help_lists_every_parameter(name):
    _, *parameters = inspect.signature(METHODS[name]).parameters
    assert [p for p in parameters if f"{p}: " not in inspect.getdoc(METHODS[name])] == []


def test_a_users_own_modules_hide_none_of_ours(db, tmp_path):
    for name in ("analytics", "cypher", "loaders"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('this is not kb')")
    script = tmp_path / "script.py"
    script.write_text("import kb; print(kb.open().substitute('a *bug*').lemma)")
    assert subprocess.check_output([sys.executable, script], text=True).strip() == "bug"


def test_each_shipped_model_has_a_card_and_a_script():
    weights = [path for path in models.FOLDER.glob("*.*") if path.suffix not in (".py", ".md")]
    assert weights
    for name in (path.name.partition(".")[0] for path in weights):
        assert (ROOT / "train" / f"{name}.py").exists()
        assert f"python -m train.{name}" in (models.FOLDER / f"{name}.md").read_text("utf-8")
