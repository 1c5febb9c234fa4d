"""Figures as a Markdown table, printed row by row as they are measured."""

from collections.abc import Iterable, Sequence


def print_table(
    title: str, header: Sequence[str], rows: Iterable[Sequence[object]], labels: int = 1
) -> None:
    """The first `labels` columns are aligned left, and the figures after them right."""
    print(f"{title}\n\n| {' | '.join(header)} |")
    print(f"|{'---|' * labels}{'--:|' * (len(header) - labels)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()
