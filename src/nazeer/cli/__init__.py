"""The command line. Each command is the `command` of the module that bears its name."""

import atexit
import gc
import importlib
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

import click

from nazeer.errors import NazeerError, UsageError
from nazeer.startup import own_process

COMMANDS = (
    "demo", "fetch", "add", "list", "edit", "remove", "status", "search", "lookup", "find",
    "show", "cite", "check", "memo", "authorities", "matter", "forum",
    "serve", "mcp", "run", "evaluate", "paper", "fit",
)  # fmt: skip


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*COMMANDS]  # the name `list` becomes the submodule, once that is imported

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        command.name = cmd_name
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="nazeer")
@click.option("--collection", metavar="DIR", help="As on each command.")
@click.pass_context
def nazeer(context: click.Context, collection: str | None) -> None:
    """Describe a legal situation; get the judgments and provisions that bear on it, and why.

    \b
    To start:
      nazeer demo
      nazeer add my-judgments/
      nazeer search "The appellant was dismissed without an inquiry"

    Everything runs on this computer. Only `fetch` and `paper` download anything.
    """
    context.obj = collection


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Exit with 0 on success, 1 on failure and 2 on a usage error, which take one line each."""
    try:
        # On Windows, Click would turn `find "dismiss*"` into the names of matching files.
        code = nazeer.main(arguments, "nazeer", standalone_mode=False, windows_expand_args=False)
        sys.exit(code or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(2)
    except click.ClickException as error:
        _fail(" ".join(error.format_message().split()), error.exit_code)
    except NazeerError as error:
        _fail(str(error), 2 if isinstance(error, UsageError) else 1)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), 1)
    except click.Abort:
        _fail("Interrupted.", 130)


def program() -> NoReturn:
    """`main` as a process of its own, which can spare itself most garbage collection."""
    own_process(has_threads=not {"serve", "mcp"}.isdisjoint(sys.argv))
    atexit.register(gc.freeze)
    home = ("~/", "~\\") if sys.platform == "win32" else ()  # whose shells do not expand it
    main([str(Path(each).expanduser()) if each.startswith(home) else each for each in sys.argv[1:]])


def _fail(message: str, code: int) -> NoReturn:
    from nazeer.cli.terminal import tell

    tell(f"nazeer: {message}")
    sys.exit(code)
