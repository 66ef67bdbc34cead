"""The `offtime` command. A subcommand's module is imported only when it is used, to start quickly."""

import atexit
import gc
import io
import os
import sys
from contextlib import suppress
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import click

from offtime.cli import commands
from offtime.model.errors import Refused
from offtime.model.text import printable


class Commands(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        # The rulebook is a great many objects that never die, and by default they are searched constantly.
        gc.set_threshold(50_000)
        # Nor need they be searched on the way out.
        atexit.register(gc.freeze)
        # Pydantic would look through every installed package for plug-ins.
        os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="replace")
        # On Windows, Click would expand `~`, `%NAME%` and `*` in a note's text.
        return super().main(*args, **kwargs, windows_expand_args=False)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name.rstrip("_").replace("_", "-") for module in iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module in iter_modules(commands.__path__):
            if module.name.rstrip("_").replace("_", "-") == cmd_name:
                command: click.Command = import_module(f"{commands.__name__}.{module.name}").command
                return command
        return None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refused as refused:
            raise click.ClickException(printable(str(refused))) from None
        except BrokenPipeError:
            # Click ends quietly.
            raise
        except OSError as error:
            # Chiefly standard output, sent to a full disk. Writing it again on the way out would fail again.
            with suppress(OSError):
                sys.stdout.close()
            where = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(printable(f"{where}{error.strerror or error}.")) from None


@click.group(cls=Commands, invoke_without_command=True)
@click.version_option(package_name="offtime")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Play Traveller alone. With no command, opens the app in your browser."""
    if ctx.invoked_subcommand is None:
        ctx.invoke(import_module(f"{commands.__name__}.play").command)
