import html
import io
import time

from sqlalchemy import func, select

from app.storage.tables import ResultRow, UploadRow
from app.uploads.views import MEGABYTES
from tests.models.tables.examples import COUNTS, TRIALS


def add(researcher, **files):
    sent = [(io.BytesIO(text.encode()), name) for name, text in files.items()]
    return researcher.post("/admin/uploads", data={"files": sent}).location


def settled(researcher, url):
    deadline = time.monotonic() + 120
    while "data-busy" in (page := researcher.get(url).text):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return html.unescape(page)


def test_a_data_set_from_upload_to_deletion(researcher, database):
    url = add(researcher, **{"<b>.csv": TRIALS, "more.csv": TRIALS.replace("\np", "\nq")})
    assert "Counted 4 participants." in settled(researcher, url)
    assert "&lt;b&gt;.csv and 1 more" in researcher.get("/admin/uploads").text
    assert "Counted 4 participants." in researcher.get(f"{url}/report").text

    rule = {"filter_keep": "False", "filter_column": "participant", "filter_value": "Q2"}
    measured = (io.BytesIO(b"stimulus,hue,shade\n1,1,1\n2,2,1\n10,4,3\n"), "mds.csv")
    researcher.post(url, data=rule | {"coordinates": measured})
    page = settled(researcher, url)
    assert ("Counted 3 participants." in page, "shade" in page) == (True, True)
    researcher.post(url, data=rule | {"own_coordinates": "on"})
    assert "shade" not in settled(researcher, url)

    researcher.post(f"{url}/delete")
    assert researcher.get(url).status_code == 404
    with database.read() as session:
        for table in (UploadRow, ResultRow):
            assert session.scalar(select(func.count()).select_from(table)) == 0


def test_mistakes_are_explained_in_the_forms_terms(researcher):
    url = add(researcher, **{"own.csv": COUNTS.replace("dim_", "").replace("n_", "said ")})
    page = settled(researcher, url)
    assert "Say which column holds the responses.</p>" in page
    assert researcher.get(f"{url}/report").status_code == 409
    counts = {"category_value": ["1", "2"], "category_means": ["said_1", "said_2"]}
    form = {"dims": ["size", "angle"], "category": "category", "category_listed": "category"}
    researcher.post(url, data=form | counts)
    assert "Counted all responses together" in settled(researcher, url)
    assert "empty.csv is empty." in settled(researcher, add(researcher, **{"empty.csv": ""}))


def test_bad_requests_store_nothing(researcher, database):
    assert (
        "Choose at least one file" in researcher.post("/admin/uploads", follow_redirects=True).text
    )
    too_long = {"CONTENT_LENGTH": str(MEGABYTES * 1_000_000 + 1)}
    assert researcher.post("/admin/uploads", environ_overrides=too_long).status_code == 413
    assert researcher.post("/admin/uploads/0123", data={"dims": "x"}).status_code == 404
    assert researcher.post("/admin/uploads/0123", data={"include": "all"}).status_code == 422
    with database.read() as session:
        assert session.scalar(select(func.count()).select_from(UploadRow)) == 0


def test_a_table_like_the_pages_example_is_asked_only_for_its_dimensions(researcher):
    page = settled(researcher, add(researcher, **{"plain.csv": COUNTS.replace("dim_", "")}))
    assert "Tick the dimensions below" in page
