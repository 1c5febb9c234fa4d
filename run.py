"""Entry point: `python run.py` in a checkout, `categorylab` when installed."""

import sys
from pathlib import Path


def main() -> None:
    sys.path.insert(0, str(Path(__file__).parent))
    from app.cli import cli

    cli()


if __name__ == "__main__":
    main()
