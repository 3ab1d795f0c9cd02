"""Line n of the output belongs to line n of the input, or carries that number."""

import json
from pathlib import Path

import pytest

import kb

# An empty line, a word that is none, broken JSON, Windows-1252, and a text with a line break.
LINES = Path(__file__).parents[1] / "loaders" / "cases" / "augment-lines.txt"
MARKED = '\n*Bugs* fly\n{broken\n \n{"text": "a\\n*bug*"}\n'


def test_augment_prints_one_line_for_each(db, cli):
    result = cli("augment", "--input", LINES, "--rate", 0)
    assert result.stdout.splitlines() == [
        "The movie was terrible.",
        "",
        "xyzzy",
        "",
        "The café was awful.",
        r"The movie was terrible.\nIt was a big mistake.",
        "The actors did a good job.",
    ]
    assert (result.exit_code, "line 4:" in result.stderr) == (1, True)


def test_several_variants_carry_their_lines_number(db, cli):
    options = "--input", "-", "-n", 2, "--min-score", 0
    result = cli("augment", *options, input="\nA clever child\nxyzzy\n")
    assert [line.split("\t")[0] for line in result.stdout.splitlines()] == ["1", "2", "2", "3"]
    assert result.exit_code == 0


@pytest.mark.parametrize("command", ["augment", "disambiguate", "substitute"])
def test_json_has_one_line_for_each(db, cli, command):
    printed = cli(command, "--input", "-", "--format", "json", input=MARKED).stdout
    answers = [json.loads(line) for line in printed.splitlines()]
    assert [bool(answer["text"]) for answer in answers] == [False, True, False, False, True]
    assert [bool(answer.get("error")) for answer in answers] == [False, False, True, False, False]


@pytest.mark.parametrize("format", ["table", "tsv"])
@pytest.mark.parametrize("command", ["disambiguate", "substitute"])
def test_rows_carry_their_lines_number(db, cli, command, format):
    printed = cli(command, "--input", "-", "--format", format, input=MARKED).stdout
    starts = {line.split()[0].rstrip(".") for line in printed.splitlines() if line}
    assert set(filter(str.isdigit, starts)) == {"2", "5"}


def test_similarities_carry_their_lines_number(db, cli, tmp_path):
    (path := tmp_path / "pairs.csv").write_text("word1,word2\nbug,fly\n\nbug,\nbug,fly\n")
    printed = cli("similarity", "--input", path, "--format", "json").stdout
    assert [(row["line"], row["b"]) for row in json.loads(printed)] == [
        (2, "fly"),
        (4, ""),
        (5, "fly"),
    ]


@pytest.mark.parametrize(
    ("method", "key"),
    [("variants", "rate"), ("variants", "pos"), ("disambiguate", "top"), ("substitute", "id")],
)
def test_an_unknown_key_is_refused(db, tmp_path, method, key):
    request = {"text": "a *bug*", key: "n"}
    with pytest.raises(kb.InputError, match=f'Remove "{key}"'):
        getattr(db, method)(request)
    (tmp_path / "lines").write_text(json.dumps(request))
    (answer,) = getattr(db, f"{method}_file")(tmp_path / "lines")
    assert "line 1: " in answer.error and f'Remove "{key}"' in answer.error
