import numpy as np

from models.color.chart import chart
from models.color.regions import find_regions
from tests.models.color.namings import labels, naming_of, trial


def region_of(naming, term):
    found = [region for region in find_regions(naming) if naming.terms[region.term] == term]
    return found[0] if found else None


def inside(naming, term):
    return labels(naming, np.flatnonzero(region_of(naming, term).inside))


def outside_neighbors(naming, term):
    return labels(naming, region_of(naming, term).edges.ravel()) - inside(naming, term)


def whole_chart(terms, unseen=()):
    seen = (chip.label for chip in chart() if chip.label not in unseen)
    return naming_of([trial(terms.get(label, "other"), label) for label in seen])


def test_hue_wraps_around_and_grays_stand_apart():
    naming = whole_chart({"E1": "red", "C0": "gray"})
    assert outside_neighbors(naming, "red") == {"E40", "E2", "D1", "F1"}
    assert outside_neighbors(naming, "gray") == {"B0", "D0"}


def test_a_chip_that_nobody_saw_is_not_outside():
    naming = whole_chart({"E10": "red", "E12": "red"}, unseen=["E11", "E13"])
    assert outside_neighbors(naming, "red") == {"E9", "E14", "D10", "F10", "D12", "F12"}


def test_a_region_needs_half_the_answers_or_else_the_lead():
    answers = {"C5": "aab", "C6": "aabcd", "C7": "bbcde"}
    naming = naming_of([trial(term, chip) for chip, terms in answers.items() for term in terms])
    assert (inside(naming, "a"), inside(naming, "b")) == ({"C5"}, {"C7"})
    assert region_of(naming, "c") is None


def test_marked_extents_give_the_region_by_majority():
    extents = ["C5 C6 C7", "C5 C6", "C5 C9"]
    marks = [trial("a", chips, "extent", f"p{n}") for n, chips in enumerate(extents)]
    naming = naming_of([trial("a", "H30"), trial("b", "H31"), *marks])
    assert (inside(naming, "a"), inside(naming, "b")) == ({"C5", "C6"}, {"H31"})
    assert outside_neighbors(naming, "a") == {"C4", "C7", "B5", "B6", "D5", "D6"}


def test_foci_are_the_favorite_best_examples_or_else_the_chips_of_highest_agreement():
    answers = {"C5": "aa", "C6": "aab", "G20": "bb"}
    named = [trial(term, chip) for chip, terms in answers.items() for term in terms]
    picks = ["G21"] * 4 + ["G22"] * 2 + ["B2"]
    best = [trial("b", chip, "best-example", f"p{n}") for n, chip in enumerate(picks)]
    naming = naming_of(named + best)
    assert labels(naming, region_of(naming, "a").foci) == {"C5"}
    assert labels(naming, region_of(naming, "b").foci) == {"G21", "G22"}
