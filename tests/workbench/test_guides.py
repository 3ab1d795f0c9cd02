"""Every `sh` and `python` block of the walk-throughs runs, in order, on the test lexicon."""

import re
import shlex
import subprocess
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture
def follow(db, cli, tmp_path, monkeypatch):
    """Do as a page says, and return all that its commands printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("webbrowser.open", lambda url: True)

    def run(line):
        program, *arguments = shlex.split(line)
        if program != "kb":
            return subprocess.check_output(line, shell=True, text=True)
        result = cli(*arguments, input="eaq")  # the keys are for `kb review`
        assert result.exit_code == 0, f"{line}\n{result.output}"
        return result.stdout

    def follow(page):
        printed, variables = [], {}
        text = (DOCS / page).read_text(encoding="utf-8")
        for language, block in re.findall(r"```(sh|python)\n(.+?)```", text, re.DOTALL):
            if language == "python":
                exec(block, variables)
            else:
                printed += map(run, block.splitlines())
        return "".join(printed), variables

    return follow


def test_the_analyst(follow):
    printed, variables = follow("guides/analyst.md")
    assert "     proposed " in printed
    assert "     clusters " in printed
    assert not variables["proposals"].empty


def test_the_lexicographer(follow, db):
    printed, _ = follow("guides/lexicographer.md")
    assert printed.count(" · weight ") == 2  # from `kb explain`, and from the walk's key e
    assert [review.verdict for review in db.reviews()][-2:] == ["related", "accept"]
    assert "heisenbug\tn\t" in Path("accepted.tsv").read_text(encoding="utf-8")
    assert "mandelbug\tn\tnew-" in Path("accepted.tsv").read_text(encoding="utf-8")


def test_the_engineer(follow, db):
    printed, _ = follow("guides/engineer.md")
    assert "glitches" in printed
    assert "\nbug => bug, glitch" in Path("synonyms.txt").read_text(encoding="utf-8")


def test_the_python_page(follow):
    _, variables = follow("python.md")
    variables["db"].close()
    assert variables["nouns"] > 0


def test_the_similarity_page(follow):
    _, variables = follow("similarity.md")
    assert variables["found"].hypernym == "bug.n.01"
