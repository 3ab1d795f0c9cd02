"""python -m bench [ROW...]: measure each row beside its rival, and print a Markdown table."""

import importlib
import os
from pathlib import Path

import click

import kb
from bench.harness import Bench, Comparison

ROWS = (
    *("engine", "read_pack", "load_graph", "features", "clustering", "show", "synonyms"),
    *("similarity", "encoder", "senses", "serve", "first_answer", "small_machine", "scale"),
    "glossary",
)


@click.command()
@click.argument("rows", nargs=-1, type=click.Choice(ROWS))
@click.option(
    "--scratch",
    type=click.Path(file_okay=False, path_type=Path),
    help="For generated packs and knowledge bases, about 6 GB.  [default: bench, in KB_CACHE]",
)
@click.option(
    "--home",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A home with the default data, in place of one in the scratch folder. Rows write to it.",
)
def main(rows: tuple[str, ...], scratch: Path | None, home: Path | None) -> None:
    """Measure some ROWS, or all. Run nothing else meanwhile."""
    for name in ("NEO4J_URI", "KB_BUNDLE"):
        os.environ.pop(name, None)
    scratch = (scratch or kb.open().settings.cache / "bench").absolute()
    scratch.mkdir(parents=True, exist_ok=True)
    with kb.open(home or scratch / "default") as db:
        was_running = db.server.running
        try:
            if home:
                db.server.start()
            else:
                db.load()
            click.echo("| Work | Beside | Ours | Theirs | Ratio | Target | Met | Note |")
            click.echo("|---|---|--:|--:|--:|--:|---|---|")
            for row in rows or ROWS:
                for found in importlib.import_module(f"bench.{row}").measure(Bench(db, scratch)):
                    click.echo(line(found))
        finally:
            if not was_running:
                db.server.stop()


def line(found: Comparison) -> str:
    costs = (f"{cost:.3g} {found.unit}" for cost in (found.ours, found.theirs))
    target, met = "", ""
    if found.target is not None:
        target, met = f"{found.target:.3g}", "yes" if found.ratio <= found.target else "no"
    cells = found.work, found.rival, *costs, f"{found.ratio:.3g}", target, met, found.note
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


if __name__ == "__main__":
    main()
