"""What the commands share: the open knowledge base, and results as a table, JSON or TSV."""

import csv
import functools
import io
import json
import logging
import shutil
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Concatenate, ParamSpec, TypeVar

import click

import kb
from kb.cli.progress import bars
from kb.defaults import SENSE_MODELS
from kb.results.table import cell, plain, spreadsheet_cell

P = ParamSpec("P")
T = TypeVar("T", bound=kb.Augmentation | kb.Disambiguation | kb.Placement | kb.Substitution)
Decorator = Callable[[Callable[..., None]], Callable[..., None]]

format_option = click.option(
    "--format",
    type=click.Choice(["table", "json", "tsv"], case_sensitive=False),
    default="table",
    help="How to print the results.",
)
targets_argument = click.argument("targets", nargs=-1, metavar="[TARGET]...")
file_option = click.option(
    "--targets", "file", metavar="FILE", help="More targets: a lemma and optional pos on each line."
)
vectors_option = click.option(
    "--vectors", default="default", metavar="NAME", help="The set of word vectors to use."
)
model_option = click.option(
    "--model", metavar="NAME", help="Use this model's proposals, not the default model's."
)
offensive_option = click.option("--offensive", is_flag=True, help="Allow slurs and obscenities.")
wordnet_only_option = click.option(
    "--wordnet-only", is_flag=True, help="Keep to WordNet's senses, and leave out glossaries'."
)
sense_model_option = click.option(
    "--sense-model",
    type=click.Choice(SENSE_MODELS, case_sensitive=False),
    default="default",
    help="The large one needs the encoder extra.",
)
workers_option = click.option(
    "--workers", type=click.IntRange(1), help="Local cores to use.  [default: as many as pay off]"
)
junk_option = click.option(
    "--junk",
    is_flag=True,
    help="Keep fragments, foreign words and misprints among the paraphrases.",
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Work on this Dask cluster, not on the local cores."
)


def grouped(*parameters: Decorator) -> Decorator:
    """One decorator for several options and arguments, which help lists in this order."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        for parameter in reversed(parameters):
            command = parameter(command)
        return command

    return decorate


def pass_db(command: Callable[Concatenate[kb.KnowledgeBase, P], None]) -> Callable[P, None]:
    """Give a command the open knowledge base, with its progress and notices shown."""

    @functools.wraps(command)
    def run(*args: P.args, **kwargs: P.kwargs) -> None:
        log = logging.getLogger("kb")
        log.setLevel(logging.INFO)
        log.addHandler(bars)
        try:
            with kb.open(progress=bars) as db:
                command(db, *args, **kwargs)
        finally:
            bars.clear()
            log.removeHandler(bars)

    return run


def notice(message: str) -> None:
    bars.clear()
    click.echo(message, err=True)


def emit_json(result: Any) -> None:
    bars.clear()
    is_narrow = not (sys.stdout.encoding or "utf").lower().startswith("utf")  # so JSON's escapes
    click.echo(json.dumps(plain(result), ensure_ascii=is_narrow, default=str))


def emit(rows: Iterable[Any], format: str, columns: Sequence[str] | None = None) -> None:
    """Print dataclasses or dictionaries. `columns` narrows a table; JSON and TSV keep all."""
    bars.clear()
    records = [plain(row) for row in rows]
    if format == "json":
        emit_json(records)
    elif format == "tsv":
        _emit_tsv(records, list(records[0]) if records else columns or [])
    elif records:
        _emit_table(records, columns or list(records[0]))
    else:
        notice("No results.")


def emit_lines(
    results: Iterable[T],
    format: str,
    path: str | None,
    header: Sequence[str],
    rows: Callable[[T], Iterable[Sequence[Any]]],
    show: Callable[[int, T], None],
    *,
    keep_error: bool = False,
) -> None:
    """Print each text's result as it comes. A bad line is reported, and fails the command last.

    There is a result for every line of the input. As JSON it is one line. As TSV it is its `rows`,
    each after the line's number. As a table it is what `show` prints, given that number.
    """
    bad = 0
    for number, found in enumerate(results, 1):
        bars.clear()
        if error := found.error:
            bad += 1
            notice(error)
        if format == "json":
            emit_json({k: v for k, v in plain(found).items() if k != "error" or v or keep_error})
        elif format == "tsv":
            if number == 1:
                click.echo(tsv_line(header))
            for row in rows(found):
                click.echo(tsv_line([number, *row]))
        else:
            show(number, found)
    if bad:
        raise click.ClickException(f"{bad} of the lines in {path} could not be read.")


def tsv_line(values: Iterable[Any]) -> str:
    line = io.StringIO()
    csv.writer(line, csv.excel_tab).writerow(map(spreadsheet_cell, values))
    return line.getvalue().removesuffix("\r\n")


def _emit_tsv(records: list[dict[str, Any]], columns: Sequence[str]) -> None:
    if columns:
        click.echo(tsv_line(columns))
    for record in records:
        click.echo(tsv_line(record[column] for column in columns))


def _emit_table(records: list[dict[str, Any]], columns: Sequence[str]) -> None:
    from rich import box, console, table, text

    grid = table.Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in columns:
        numeric = all(isinstance(record[column], int | float | None) for record in records)
        grid.add_column(text.Text(column), justify="right" if numeric else "left", overflow="fold")
    for record in records:
        grid.add_row(*(text.Text(cell(record[column])) for column in columns))
    # In a pipe a row stays on one line, for grep.
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else 10_000
    screen = console.Console(width=width)
    with screen.capture() as drawn:
        screen.print(grid)
    click.echo("\n".join(line.rstrip() for line in drawn.get().splitlines()))
