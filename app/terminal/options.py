"""Options of the form NAME=VALUE, and those that say how a table is laid out."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])


def _split(parameter: click.Parameter, text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (name and equals):
        raise click.BadParameter(f"{text!r} is not of the form {parameter.metavar}.")
    return name.strip(), value.strip()


def _one_each(_: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> dict[str, str]:
    values: dict[str, str] = {}
    for name, value in (_split(option, text) for text in texts):
        if values.setdefault(name, value) != value:
            raise click.BadParameter(f"{name!r} is given two values.")
    return values


def _many_each(
    _: click.Context, option: click.Parameter, texts: tuple[str, ...]
) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for name, value in (_split(option, text) for text in texts):
        values.setdefault(name, []).append(value)
    return values


def pairs(*names: str, form: str, help: str, many: bool = False) -> Callable[[Command], Command]:
    """An option that can be repeated, and arrives as a dictionary."""
    callback = _many_each if many else _one_each
    return click.option(*names, metavar=form, multiple=True, callback=callback, help=help)


def layout_options(command: Command) -> Command:
    """They arrive under the names of `models.tables.Layout`'s fields, but for `include`."""
    options = [
        click.option(
            "--dims",
            metavar="A,B",
            default="",
            help="The columns that hold coordinates.  [default: those named dim_*]",
        ),
        pairs(
            "--column",
            "columns",
            form="ROLE=NAME",
            help="Your name for a column: participant, condition, phase, trial, stimulus, "
            "category, response, key_group or frequency. ROLE= says that there is none.",
        ),
        pairs(
            "--count",
            "counts",
            form="CATEGORY=COLUMN",
            help="A column of counts.  [default: those named n_*]",
        ),
        click.option("--training", metavar="LABEL", multiple=True, help="A training phase."),
        click.option("--test", metavar="LABEL", multiple=True, help="A test phase."),
        pairs(
            "--response",
            "responses",
            form="KEY=CATEGORY",
            help="What a response stands for. KEY= is a miss; GROUP:KEY holds in one key_group.",
        ),
        pairs("--where", form="COLUMN=VALUE", many=True, help="Keep only these rows."),
        pairs("--drop", form="COLUMN=VALUE", many=True, help="Leave out these rows."),
        click.option(
            "--include",
            type=click.Choice(["unfinished", "excluded"]),
            multiple=True,
            help="Count these participants too.",
        ),
        click.option(
            "--coordinates",
            metavar="FILE",
            help="Measured coordinates by stimulus, in place of the table's.",
        ),
        click.option("--sheet", metavar="NAME", help="The sheet of a workbook."),
    ]
    for option in reversed(options):
        command = option(command)
    return command
