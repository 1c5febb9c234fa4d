"""Settings, all of which come from the environment."""

import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs

ROOT = Path(__file__).parent.parent


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    database_url: str | None = None  # SQLite in the data folder unless set
    admin_password: str | None = None
    behind_proxy: bool = False  # believe the X-Forwarded headers

    @classmethod
    def from_environment(cls) -> "Settings":
        folder = os.environ.get("CATEGORYLAB_DATA_DIR") or platformdirs.user_data_dir("categorylab")
        return cls(
            data_dir=Path(folder).expanduser().resolve(),
            database_url=os.environ.get("CATEGORYLAB_DATABASE_URL") or None,
            admin_password=os.environ.get("CATEGORYLAB_ADMIN_PASSWORD") or None,
            behind_proxy=os.environ.get("CATEGORYLAB_BEHIND_PROXY", "").lower()
            in ("1", "true", "yes"),
        )
