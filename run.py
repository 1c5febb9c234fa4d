"""Entry point: `python run.py` in a checkout, `categorylab` when installed."""

import io
import sys
from pathlib import Path


def main() -> None:
    sys.path.insert(0, str(Path(__file__).parent))
    from app.cli import cli

    # Windows would otherwise write redirected output in a code page that lacks most scripts.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    cli()


if __name__ == "__main__":
    main()
