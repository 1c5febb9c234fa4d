import io
import json
import re
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import func, select

from app.design.presets import preset
from app.storage.tables import ParticipantRow, VersionRow
from app.studies.changes import revise_part
from app.studies.study import all_studies, find_study
from tests.people import Participant, add_study, changed

SONA = {
    "service": "sona",
    "credit_url": "https://a.example/credit.aspx?credit_token=SECRET&survey_code=XXXX",
}
LONGER = {"training": {"blocks": 9}}


class Editor:
    """Does what the editor's page does."""

    def __init__(self, client, slug="semicircles"):
        self.client, self.url = client, f"/admin/studies/{slug}/design"
        self.start = json.loads(
            re.search('id="start">(.*?)</script>', client.get(self.url).text)[1]
        )

    def save(self, options=(), **changes):
        edit = {"design": changed(self.start["saved"], changes), "version": self.start["version"]}
        return self.client.post(self.url, json=edit | dict(options))


def study(database, slug="semicircles"):
    with database.read() as session:
        return find_study(session, slug)


def rows(database, table):
    with database.read() as session:
        return session.scalar(select(func.count()).select_from(table))


def code(reply):
    return reply.status_code, reply.json["error"]["code"]


def create(client, source, file=None, **form):
    files = {"file": (io.BytesIO(file), "My Design.yaml")} if file is not None else {}
    return client.post("/admin/new", data={"source": source, **form, **files})


def test_a_mistake_is_named_at_its_field_and_nothing_is_saved(researcher, database):
    before = study(database)
    reply = Editor(researcher).save(title="New", procedure={"timing": {"mask_ms": 100}})
    assert reply.status_code == 422
    assert reply.json["mistakes"] == [
        {"path": ["procedure", "timing", "mask_ms"], "message": "a mask needs an exposure time"}
    ]
    assert study(database) == before


def test_saving_keeps_what_other_pages_changed_meanwhile(researcher, database):
    editor = Editor(researcher)
    with database.write() as session:
        now = revise_part(session, study(database), "recruitment", target=30, recruiter=SONA)
        revise_part(session, now, "analysis", exclude=["chance"])
    assert editor.save(recruitment={"conditions_off": ["diagonal"]}).status_code == 200
    design = study(database).design
    assert (design.recruitment.target, design.analysis.exclude) == (30, ("chance",))
    assert design.recruitment.recruiter.service == "sona"
    assert "diagonal" not in design.open_conditions
    assert study(database).status == "open"


def test_two_editors_merge_unless_they_change_the_same_field(researcher, database):
    first, second, third = (Editor(researcher) for _ in range(3))
    first.save(title="First", texts={"agree": "Ja"})
    second.save(procedure=LONGER, texts={"decline": "Nein"})
    clash = third.save(title="Third")
    assert code(clash) == (409, "clash")
    assert "title" in clash.json["error"]["message"]
    assert study(database).design.title == "First"

    third.save({"overwrite": True}, title="Third")
    design = study(database).design
    assert (design.title, design.procedure.training.blocks) == ("Third", 9)
    assert (design.texts["agree"], design.texts["decline"]) == ("Ja", "Nein")


def test_changes_that_do_not_go_together_are_refused(researcher):
    first, second = Editor(researcher), Editor(researcher)
    first.save(procedure={"conditions": first.start["saved"]["procedure"]["conditions"][:1]})
    assert code(second.save(recruitment={"conditions_off": ["diagonal"]})) == (409, "changed")


def test_saving_unchanged_makes_no_version_and_keeps_the_order_of_categories(researcher, database):
    conditions = [{"name": "a", "categories": {"round": ["1"], "flat": ["2"]}}]
    before = add_study(database, "mine", procedure={"conditions": conditions})
    editor = Editor(researcher, "mine")
    assert editor.save().json["version"] == before.version_id
    editor.save(title="New")
    assert list(study(database, "mine").design.procedure.conditions[0].categories) == [
        "round",
        "flat",
    ]


def test_swapping_the_order_of_categories_changes_the_procedure(researcher, client, database):
    def sorted_into(**categories):
        return {"conditions": [{"name": "a", "categories": categories}]}

    add_study(database, "mine", procedure=sorted_into(round=["1"], flat=["2"]))
    Participant(client, "mine").consent()
    editor = Editor(researcher, "mine")
    edit = changed(editor.start["saved"], {"procedure": sorted_into(flat=["2"], round=["1"])})
    body = json.dumps({"design": edit, "version": editor.start["version"]})
    assert code(researcher.post(editor.url, data=body)) == (409, "frozen")


def test_a_new_procedure_deletes_pilot_runs_only_when_confirmed(researcher, database):
    Participant(researcher).consent()
    editor = Editor(researcher)
    assert code(editor.save(procedure=LONGER)) == (409, "has_tryouts")
    assert rows(database, ParticipantRow) == 1
    assert editor.save({"discard_tryouts": True}, procedure=LONGER).status_code == 200
    assert rows(database, ParticipantRow) == 0


def test_a_frozen_procedure_goes_into_a_copy_without_the_recruiter(researcher, client, database):
    add_study(database, "mine", recruitment={"recruiter": SONA})
    editor = Editor(researcher, "mine")
    Participant(client, "mine").consent(recruiter_id="1234")
    assert code(editor.save({"discard_tryouts": True}, procedure=LONGER)) == (409, "frozen")
    assert (
        editor.save({"as_copy": True}, procedure=LONGER).json["location"].endswith("mine-2/design")
    )
    copy = study(database, "mine-2")
    assert (copy.status, copy.design.procedure.training.blocks) == ("paused", 9)
    assert copy.design.recruitment.recruiter is None
    assert study(database, "mine").design.procedure.training.blocks == 6


def test_the_version_that_someone_saw_can_be_read_later(researcher, client, database):
    Editor(researcher).save(
        title="<script>x", texts={"consent": "Old **terms** <script>x</script> of {title}"}
    )
    seen = study(database).version_id
    Participant(client).consent()
    Editor(researcher).save(texts={"consent": "New terms"})
    assert "seen by 1 participant" in researcher.get("/admin/studies/semicircles/design").text
    page = researcher.get(f"/admin/studies/semicircles/versions/{seen}").text
    assert "Old <strong>terms</strong> &lt;script&gt;x&lt;/script&gt; of &lt;script&gt;x" in page
    assert "<ins>+  consent: New terms</ins>" in page
    assert "<script>x" not in page
    assert researcher.get(f"/admin/studies/color-naming/versions/{seen}").status_code == 404


def test_a_file_leaves_the_token_out_and_loading_it_keeps_the_recruiter(researcher, database):
    add_study(database, "mine", recruitment={"recruiter": SONA})
    file = researcher.get("/admin/studies/mine/design.yaml").data
    assert b"SECRET" not in file
    upload = {"file": (io.BytesIO(file.replace(b"blocks: 6", b"blocks: 2")), "a.yaml")}
    loaded = researcher.post("/admin/drafts/file/mine", data=upload).json["design"]
    assert loaded["recruitment"]["recruiter"] == SONA
    assert loaded["procedure"]["training"]["blocks"] == 2


def test_a_study_starts_from_a_preset_a_copy_or_a_file(researcher, database):
    create(researcher, "preset:six-types", slug="mine")
    create(researcher, "copy:mine")
    create(researcher, "file", researcher.get("/admin/studies/mine/design.yaml").data)
    for slug in ("mine", "mine-2", "my-design"):
        design, original = study(database, slug).design, preset("six-types")
        assert design.description.startswith("Adapted from the preset six-types.")
        assert design.model_copy(update={"description": original.description}) == original
        assert study(database, slug).status == "paused"


@pytest.mark.parametrize(
    ("source", "slug", "message"),
    [
        ("preset:five-four", "semicircles", "There is already a study named"),
        ("preset:../texts/common", "a", "There is no preset named"),
        ("file", "a", "Choose a file first."),
        ("", "a", "Choose a preset"),
    ],
)
def test_a_refused_start_keeps_the_name(researcher, source, slug, message):
    reply = create(researcher, source, slug=slug)
    assert reply.status_code == 422
    assert message in reply.text
    assert f'name="slug" value="{slug}"' in reply.text


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for step in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[step], (*path, step))


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)


@settings(max_examples=100, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(["semicircles", "own-images", "color-naming"]), st.integers(), JSON)
def test_any_value_anywhere_makes_a_whole_study_or_nothing(researcher, database, name, seed, value):
    design = parent = preset(name).model_dump(mode="json")
    *steps, last = Random(seed).choice(list(places(design))[1:])
    for step in steps:
        parent = parent[step]
    parent[last] = value
    before = rows(database, VersionRow)
    reply = create(researcher, "file", json.dumps(design).encode())
    assert (reply.status_code, rows(database, VersionRow) - before) in [(302, 1), (422, 0)]
    assert researcher.post("/admin/drafts/review", json={"draft": design}).status_code == 200
    with database.read() as session:
        assert len(all_studies(session)) == rows(database, VersionRow)
