"""What a newcomer waits for in a home that has only been loaded, and what a bundle weighs."""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import kb
from bench import bare_encoder
from bench.commands import cost
from bench.harness import Bench, Comparison, seconds
from kb_loaders.gold.raganato import read_sense_gold

SENTENCE = "I caught a *bug* last week"
KB = [sys.executable, "-c", "from kb.cli import main; main()"]
REPEATS = 5


def measure(bench: Bench) -> Iterator[Comparison]:
    if not (path := os.environ.get("KB_BENCH_SENSES")):
        print("| The engine | Set KB_BENCH_SENSES to ALL.data.xml |")
        return
    gold = read_sense_gold(Path(path))
    texts = list(dict.fromkeys(instance.text.replace("*", "") for instance in gold))[:1000]
    yield _beside_the_encoder(bench, "Tagging", "disambiguate", texts, 2)
    yield _beside_the_encoder(bench, "Augmenting", "augment", texts[:500], 4)
    yield from _commands(bench)
    yield from _bundle(bench, texts)
    yield _predicting(bench)


def _beside_the_encoder(
    bench: Bench, work: str, method: str, texts: list[str], target: float
) -> Comparison:
    """Each side opens its model, and neither has seen the sentences."""
    settings = bench.db.settings
    with kb.open(settings.home) as db:
        ours = seconds(lambda: getattr(db, method)(texts))
    bare = seconds(lambda: bare_encoder.read(str(settings.encoder), texts), repeats=2)
    return Comparison(
        f"{work} {len(texts):,} new sentences", "The bare encoder", ours, bare, target
    )


def _commands(bench: Bench) -> Iterator[Comparison]:
    settings = bench.db.settings

    def whole(*command: object) -> float:
        environment = os.environ | {"KB_HOME": str(settings.home)}
        options = {"env": environment, "input": SENTENCE, "text": True, "capture_output": True}
        return seconds(lambda: subprocess.run(command, check=True, **options), REPEATS)

    script = whole(sys.executable, bare_encoder.__file__, settings.encoder)
    rival = "A script that loads the encoder and reads a sentence"
    for target, *arguments in [
        (2.5, "substitute", SENTENCE),
        (4, "explain", "supremacy", "dominion.n.01"),
    ]:
        work = f"kb {arguments[0]}, the whole process"
        yield Comparison(work, rival, whole(*KB, *arguments), script, target)


def _bundle(bench: Bench, texts: list[str]) -> Iterator[Comparison]:
    bundle = bench.db.export_bundle(bench.scratch / "bundle")
    (lines := bench.scratch / "sentences.txt").write_text("\n".join(texts), "utf-8")
    environment = {"KB_BUNDLE": str(bundle.path)}
    for job in ("disambiguate", "augment"):
        held = cost(bench.scratch / "none", job, "--input", lines, environment=environment).python
        yield Comparison(f"kb {job} of them from a bundle", "The goal", held, 0.5, 1, unit="GB")
    yield Comparison("The bundle on disk", "The goal", bundle.size / 1e6, 300, 1, unit="MB")


def _predicting(bench: Bench) -> Comparison:
    """Under a name of its own, so that the home keeps the proposals that it had."""
    home, name = bench.db.settings.home, "bench"
    first, second = (cost(home, "predict", "--model", name) for _ in range(2))
    bench.db.remove_model(name)
    note = f"In {first.python:.1f} GB"
    work = "The first kb predict of every word"
    return Comparison(work, "The same again", first.seconds, second.seconds, 1.3, note=note)
