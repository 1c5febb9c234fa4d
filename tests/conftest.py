import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def reference_data():
    """The folder of published human data, which is not part of the project."""
    folder = Path(os.environ.get("CATEGORYLAB_REFERENCE_DATA", ROOT / "../shared/data"))
    if not folder.is_dir():
        pytest.skip("no reference data: set CATEGORYLAB_REFERENCE_DATA to its folder")
    return folder
