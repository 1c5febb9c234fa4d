"""The command line. Each module here defines the command of its name (`fit_colors`: `fit-colors`).

`--help` imports them all, so a command imports anything heavy inside its function.
"""

import importlib
import pkgutil
from typing import Any

import click


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name.replace("_", "-") for module in pkgutil.iter_modules(__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        name = cmd_name.replace("-", "_")
        command: click.Command = getattr(importlib.import_module(f"{__name__}.{name}"), name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        from models.errors import InputError

        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # Click ends quietly when the reader of a pipe has had enough.
        except (InputError, OSError) as error:
            raise click.ClickException(str(error)) from error
        except (click.ClickException, click.exceptions.Exit):
            raise  # before the import below, which `--help` has no time for
        except Exception as error:
            from sqlalchemy.exc import OperationalError

            if isinstance(error, OperationalError):
                raise click.ClickException(f"The database is unavailable: {error.orig}") from error
            raise


@click.group(cls=Commands, invoke_without_command=True)
@click.pass_context
def cli(ctx: click.Context) -> None:
    """Run categorization experiments and fit models to them. With no command, serves."""
    if ctx.invoked_subcommand is None:
        from app.cli.serve import serve

        serve.main([])
