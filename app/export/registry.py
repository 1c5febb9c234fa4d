"""The exports of each task."""

from collections.abc import Mapping

from app.export.download import TaskExport
from app.export.learning import LEARNING

TASK_EXPORTS: Mapping[str, TaskExport] = {"learning": LEARNING}
