"""The `kb` command. Each subcommand is a thin shell over a method of `kb.open()`."""

import atexit
import gc
import importlib
from collections.abc import Mapping
from typing import Any

import click

from kb.cli import terminal
from kb.errors import Error, translated


class Commands(click.Group):
    """A group that imports a command's module only to run it, so that look-ups start quickly.

    `modules` maps a command's name to `module` or `module:attribute`, under kb.cli.
    """

    def __init__(self, *args: Any, modules: Mapping[str, str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._modules = modules

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.commands, *self._modules]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._modules:
            return super().get_command(ctx, cmd_name)
        module, _, attribute = self._modules[cmd_name].partition(":")
        return getattr(importlib.import_module(f"kb.cli.{module}"), attribute or cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with translated():
                return super().invoke(ctx)
        except Error as error:
            raise click.ClickException(str(error)) from error


class Program(Commands):
    """The outermost group, which meets the terminal."""

    def main(self, *args: Any, **kwargs: Any) -> Any:
        gc.set_threshold(200_000)  # commands make many lasting objects, and few cycles
        atexit.register(gc.freeze)  # nor are those worth a last search
        terminal.prepare_streams()
        with terminal.tidy_stops():
            # On Windows, Click would take "*bank*" for file names and $path for a variable.
            kwargs["windows_expand_args"] = False
            return super().main(*args, **kwargs)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        terminal.require_text(args)
        return super().parse_args(ctx, args)


@click.group(
    cls=Program,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
    modules={
        "load": "load",
        "place": "place",
        "find": "place",
        "gaps": "gaps",
        "disambiguate": "disambiguate",
        "predict": "predict",
        "cluster": "cluster",
        "substitute": "substitute",
        "augment": "augment",
        "show": "show",
        "similarity": "similarity",
        "explain": "predict",
        "query": "query",
        "browse": "browse",
        "serve": "serve",
        "review": "review",
        "block": "block",
        "export": "export",
        "evaluate": "evaluate",
        "embed": "embed",
        "status": "status",
        "remove": "remove",
        "server": "server",
        "backup": "backup",
        "restore": "backup",
    },
)
@click.version_option(package_name="wordnet-kb")
def main() -> None:
    """WordNet and the Paraphrase Database in one Neo4j graph.

    Start with `kb load`, then try `kb predict rule` and `kb show rule`.
    """
