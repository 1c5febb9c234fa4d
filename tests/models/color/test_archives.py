import json
import shutil

import numpy as np
import pytest

from benchmarks import color_validation as validation
from models.color import fit_colors, read_naming
from models.color.archives import chips_in_range
from models.color.registry import COLOR_MODELS
from models.errors import InputError
from tests.models.color.namings import labels


@pytest.fixture(scope="module")
def folder(reference_data):
    return reference_data / "wcs"


@pytest.fixture(scope="module")
def survey(folder):
    return {naming.language: naming for naming in read_naming(folder / "term.txt")}


@pytest.fixture(scope="module")
def english(folder):
    return validation.english(folder)


@pytest.fixture
def copy(folder, tmp_path):
    for file in (*folder.glob("BK-*"), *folder.glob("cnum*"), folder / "dict.txt"):
        shutil.copyfile(file, tmp_path / file.name)
    return tmp_path


def best_examples(naming, term):
    return labels(
        naming, naming.best_examples.chips[naming.best_examples.terms == naming.terms.index(term)]
    )


def test_lammens_model_names_english_and_noise_does_not_move_it(english):
    [fit] = fit_colors(english)
    assert (english.named.sum(), fit.names[141]) == (208, "white")
    assert fit.agreeing >= 200
    assert max(validation.renamed_by_noise(english, seed) for seed in range(5)) <= 2
    virtual = {term for term, own in fit.to_dict()["categories"].items() if own["virtual_focus"]}
    assert {"yellow"} <= virtual <= set(fit.terms) - {"grey", "black", "white", "purple"}


def test_the_best_model_names_held_out_english_chips(english):
    assert np.mean(validation.held_out_chips(english, "gaussian", 5)) >= 203


@pytest.mark.parametrize("language", [2, 16, 50, 110])
def test_the_gcm_predicts_held_out_speakers_better_than_the_table(survey, language):
    assert language not in validation.SETTINGS_CHOSEN_ON
    losses = validation.held_out_losses(survey[language], ["gcm"])
    assert losses["gcm"] < losses["table"]


@pytest.mark.parametrize("model", COLOR_MODELS)
def test_languages_fit_with_finite_numbers(folder, survey, model):
    """Of the survey, those with the fewest and the most terms; the benchmark fits them all."""
    by_terms = sorted(survey.values(), key=lambda naming: len(naming.terms))
    fits = fit_colors([*read_naming(folder / "BK-term.txt"), *by_terms[:3], *by_terms[-3:]], model)
    assert len(json.loads(json.dumps(fits.to_dict(), allow_nan=False))["fits"]) == 26


def test_the_survey_is_read_whole_with_its_quirks(folder, survey):
    rows = [line.split("\t") for line in (folder / "term.txt").read_text().splitlines()]
    assert len(survey) == 110
    assert sum(len(n.answers) for n in survey.values()) == sum(row[3] not in "*?" for row in rows)
    abbreviations = {(row[0], row[3]) for row in rows if row[3] not in "*?"}
    assert sum(len(naming.terms) for naming in survey.values()) == len(abbreviations)
    assert survey[74].title == "Múra Pirahã"
    assert best_examples(survey[1], "lofu") >= {"A0"}
    picks = [
        survey[n].tally(survey[n].best_examples).max() / len(survey[n].participants) for n in survey
    ]
    assert max(picks) <= 1


def test_berlin_and_kay_are_read_with_their_ranges_and_the_term_na(folder):
    languages = read_naming(folder / "BK-term.txt")
    assert best_examples(languages[5], "blue") == {"F27", "F28", "F29", "G27", "G28", "G29"}
    assert "narancs" in languages[7].terms
    assert chips_in_range("E1,38..40,F39") == ["E1", "E38", "E39", "E40", "F39"]


def test_a_renamed_and_resaved_term_file_gives_the_same_fit(copy):
    lines = (copy / "BK-term.txt").read_text().replace("BU", '"bu"').splitlines()
    (copy / "mine.txt").write_bytes("\r\n".join(["", *lines[::-1], "\t\t\t"]).encode("utf-8-sig"))
    original, mine = (fit_colors(copy / name, language=6) for name in ("BK-term.txt", "mine.txt"))
    assert mine.to_dict() == original.to_dict()


@pytest.mark.parametrize(
    ("name", "line", "message"),
    [
        ("BK-term.txt", "6\t1\t331\tBU", 'BK-term.txt, line 3347: chip "331" is not in cnum'),
        ("BK-term.txt", "6\tone\t3\tBU", 'line 3347: participant "one" is not a number'),
        ("BK-term.txt", "#N/A\t1\t3\tBU", 'line 3347: language "#N/A" is not a number'),
        ("BK-foci.txt", "6\t1\t1\tK9", 'BK-foci.txt, line 181: chip "K9" is not on the chart'),
        ("cnum-vhcm-lab-new.txt", "1\tB\t1\t2\t5R\t9\tnan\t0\t0", r'L\* "nan" is not a number'),
    ],
)
def test_a_bad_line_is_named(copy, name, line, message):
    (copy / name).write_text(f"{(copy / name).read_text()}{line}\n")
    with pytest.raises(InputError, match=message):
        read_naming(copy / "BK-term.txt")


def test_an_error_cell_at_the_top_is_no_header(copy):
    file = copy / "BK-term.txt"
    file.write_text(f"#N/A\t1\t3\tBU\n{file.read_text()}")
    with pytest.raises(InputError, match='line 1: language "#N/A" is not a number'):
        read_naming(file)


def test_a_missing_language_or_table_of_chips_is_named(copy):
    with pytest.raises(InputError, match="has no language 21: its 20 are numbered from 1 to 20"):
        read_naming(copy / "BK-term.txt", 21)
    with pytest.raises(InputError, match='names such as "English"'):
        read_naming(copy / "BK-term.txt", "englisch")
    assert [naming.language for naming in read_naming(copy / "BK-term.txt", "english")] == [6]
    (copy / "cnum-vhcm-lab-new.txt").unlink()
    with pytest.raises(InputError, match="must lie beside the term file"):
        read_naming(copy / "BK-term.txt")
