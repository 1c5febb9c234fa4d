"""Getting ready while the researcher is still choosing, so that a job has only data to read."""

import gc
import importlib
import threading

from flask import Flask, Response, request

from app.dashboard.rendering import CARDS, compile_templates
from app.storage.database import Database
from app.studies.study import all_studies

PAGE_TEMPLATES = ("dashboard/", "color/", "uploads/", "charts/", "admin/study", "simulation/")
PAGE_MODULES = ("models.color.registry", "models.color.lexicon")
JOB_MODULES = (
    "app.dashboard.jobs",
    "app.dashboard.counted",
    "app.color.counted",
    "app.color.findings",
    "app.color.jobs",
    "app.uploads.reading",
)
# The libraries behind the reader load their own data at its first call.
FIRST_TABLE = b"phase,dim_x,category,response\ntraining,1,A,A\ntraining,2,B,B\ntest,2,,B\n"
# The pages that lead to jobs. A server that nobody looks at stays small.
AREAS = {"studies", "dashboard", "color", "uploads"}


def warm_up_for_researcher(app: Flask) -> None:
    first = threading.Lock()

    @app.after_request
    def warm_up(response: Response) -> Response:
        if request.blueprint in AREAS and response.status_code == 200:
            app.extensions["jobs"].keep_spare(prepare_worker)
            if first.acquire(blocking=False):
                threading.Thread(target=_prepare_pages, args=[app], daemon=True).start()
        return response


def prepare_worker(database: Database) -> None:
    from models.tables import Upload, read_table

    for module in JOB_MODULES:
        importlib.import_module(module)
    read_table(Upload("first.csv", FIRST_TABLE))
    compile_templates()
    with database.read() as session:
        all_studies(session)
    gc.freeze()


def _prepare_pages(app: Flask) -> None:
    for name in app.jinja_env.list_templates(["html"]):
        if name.startswith(PAGE_TEMPLATES) and not name.startswith(CARDS):
            app.jinja_env.get_template(name)
    for module in PAGE_MODULES:
        importlib.import_module(module)
