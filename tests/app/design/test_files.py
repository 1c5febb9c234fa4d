import re

import pytest
import yaml
from hypothesis import example, given, settings
from hypothesis import strategies as st

from app.design.design import Design
from app.design.files import read_design, write_design
from app.design.presets import preset, preset_names
from app.design.yaml_text import parse_yaml, write_yaml
from app.settings import ROOT
from models.errors import InputError

FILE = """\
title: no
procedure:
  task: learning
  stimuli:
    family: shapes
  names: [on, 1.50]
  counterbalance_names: no
  conditions:
    - name: 12:30
      categories: &split
        1: [000, 001]
        2: [010, 011]
    - name: 2024-01-01
      categories: *split
  training:
    blocks: 010
    criterion:
language: no
"""


def read(text):
    return read_design(text.encode(), "a.yaml")


def refusal(text):
    with pytest.raises(InputError) as raised:
        read(text)
    return str(raised.value)


def test_values_mean_what_their_field_says():
    design = read(FILE)
    procedure = design.procedure
    assert (design.title, design.language, procedure.names) == ("no", "no", ("on", "1.50"))
    assert procedure.condition_names == ("12:30", "2024-01-01")
    assert procedure.conditions[1].categories == {"1": ("000", "001"), "2": ("010", "011")}
    assert (procedure.training.blocks, procedure.training.criterion) == (10, None)
    assert procedure.counterbalance_names is False


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows_reads_the_same(encoding):
    assert read_design(FILE.replace("\n", "\r\n").encode(encoding), "a.yaml") == read(FILE)


def test_another_encoding_is_named():
    with pytest.raises(InputError, match="not plain text in UTF-8"):
        read_design("title: Größe".encode("cp1252"), "a.yaml")


@pytest.mark.parametrize("name", preset_names())
def test_a_design_survives_the_trip_through_a_file(name):
    text = write_design(preset(name))
    assert read(text) == preset(name)
    assert Design.model_validate(yaml.safe_load(text)) == preset(name)


@settings(max_examples=300)
@given(st.text() | st.text("01.e-_:# \n\t'\"xo~"))
@example("null")
@example("a\x85b")
@example("  indented\n\n")
def test_any_text_comes_back_as_it_was(text):
    written = write_yaml({"a": text, "b": [text], "c": {text: 1}})
    back = parse_yaml(written.encode(), "a.yaml").document
    assert (str(back["a"]), str(back["b"][0]), back["c"]) == (text, text, {text: 1})
    assert None not in (back["a"], *back["b"])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("blocks: 010", "blocks: 0", "line 16, procedure.training.blocks: must be at least 1"),
        ("blocks: 010", "blcks: 3", "line 16, procedure.training.blcks: there is no setting"),
        ("criterion:", "criterion: 0,8", "line 17, procedure.training.criterion: must be a number"),
        ("011]", "012]", "line 10, procedure.conditions.0.categories: there is no stimulus '012'"),
        ("[010, 011]", "[]", "categories: category 2 needs at least one stimulus"),
        ("2: [010", "NA: [010", "in a table, 'NA' would mean no category"),
        ("1: [000", "3: [000", "list the numbered categories first"),
        ("shapes", "cubes", "line 4, procedure.stimuli: 'family' must be one of"),
        ("names: [on, 1.50]", "keys: [f, j]", "procedure.keys.0: a key is written like KeyF"),
        ("title: no\n", "", "line 1, title: this is required"),
        ("language: no", "title: again", "line 18: 'title' is given twice"),
        ("title: no", "title: a: b", "line 1: mapping values are not allowed"),
        ("title: no", "title: !!python/name:os.getcwd", "line 1: a text that starts with !"),
        ("title: no", "title: &a [*a]", "line 1: a text that starts with *"),
        ("language: no", "---\ntitle: b", "line 19: a file holds one design"),
        (FILE, "just words", "a.yaml is not a design"),
    ],
)
def test_a_mistake_is_named_with_its_line_and_field(old, new, message):
    assert message in refusal(FILE.replace(old, new))


def test_a_wrong_item_does_not_also_make_its_list_too_short():
    assert refusal(FILE.replace("[on, 1.50]", "[on, '']")).count("\n") == 0


def test_size_nesting_and_aliases_are_limited():
    assert "larger than 16 MB" in refusal("#" * 16_000_001)
    assert "nested more than 20 deep" in refusal("[" * 30 + "]" * 30)
    assert "nest" in refusal("[" * 1_000_000)
    laughs = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 10}]\n" for n in range(12))
    assert "at most 100,000 values" in refusal(f"a0: &a0 x\n{laughs}")
    assert "aliases included" in refusal(f"a: &a {'x' * 1_000_000}\nb: [{'*a, ' * 20}]")


@settings(max_examples=300)
@given(st.integers(0, len(FILE)), st.integers(0, 12), st.text(" \n\t:-[]{},&*!|>'\"#%?~0a\\\0é"))
def test_a_garbled_file_is_read_or_refused(place, cut, noise):
    try:
        design = read(FILE[:place] + noise + FILE[place + cut :])
    except InputError as error:
        assert str(error).startswith("a.yaml")  # noqa: PT017
    else:
        assert read(write_design(design)) == design


def test_the_manual_describes_every_field():
    manual = (ROOT / "docs/designing.md").read_text(encoding="utf-8")
    tables = dict(re.findall(r"<!-- fields of (\w+) -->\n(.+?)\n(?:\n|$)", manual, re.DOTALL))
    schema = Design.model_json_schema()
    for name, model in ({"Design": schema} | schema["$defs"]).items():
        documented = re.findall(r"^\| `(\w+)` \|", tables.get(name, ""), re.MULTILINE)
        assert sorted(documented) == sorted(model["properties"]), name
