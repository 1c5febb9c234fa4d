"""The exports of each task."""

from collections.abc import Mapping

from app.color.exports import COLOR_NAMING
from app.export.download import TaskExport
from app.export.learning import LEARNING

TASK_EXPORTS: Mapping[str, TaskExport] = {"learning": LEARNING, "naming": COLOR_NAMING}
