"""What a running server does by itself: finishing erasures and letting old backups expire."""

import logging
import threading
import time

from app.storage.backups import expire_backups
from app.storage.database import Database
from app.storage.erasure import finish_erasing

EVERY_SECONDS = 5


def start_upkeep(database: Database) -> None:
    threading.Thread(target=_keep_up, args=(database,), name="upkeep", daemon=True).start()


def _keep_up(database: Database) -> None:
    while True:
        finish_erasing(database)
        try:
            expire_backups(database)
        except OSError as error:
            logging.getLogger(__name__).error("An old backup could not be deleted: %s", error)
        time.sleep(EVERY_SECONDS)
