import csv
from itertools import combinations, permutations, product

import pytest

from app.design.presets import preset, preset_names


def structures(name):
    return {
        condition.name: condition.category_of for condition in preset(name).procedure.conditions
    }


@pytest.mark.parametrize("name", preset_names())
def test_a_preset_says_what_it_is_and_fits_into_a_class(name):
    design = preset(name)
    assert design.description
    assert design.procedure.minutes < 15
    assert len(set(design.procedure.emblem())) == 4


@pytest.mark.parametrize(("name", "year"), [("semicircles", 1986), ("semicircles-1989", 1989)])
def test_the_semicircle_structures_are_those_of_the_published_data(reference_data, name, year):
    published = {}
    with (reference_data / f"nosofsky{year}.csv").open() as file:
        for row in csv.DictReader(file):
            if row["category"]:
                published.setdefault(row["condition"], {})[row["stimulus"]] = row["category"]
    assert structures(name) == published


def test_the_six_types_cover_all_70_ways_to_halve_a_cube_in_the_known_numbers():
    corners = list(product((0, 1), repeat=3))
    orbits = [
        {
            frozenset(
                tuple(int(name[axis]) ^ flip for axis, flip in zip(order, flips, strict=True))
                for name in members
            )
            for order in permutations(range(3))
            for flips in corners
            for members in condition.categories.values()
        }
        for condition in preset("six-types").procedure.conditions
    ]
    assert [len(orbit) for orbit in orbits] == [6, 6, 24, 8, 24, 2]
    assert set().union(*orbits) == set(map(frozenset, combinations(corners, 4)))


def test_the_five_four_structure_is_separable_and_leaves_seven_stimuli_for_the_test():
    (trained,) = structures("five-four").values()
    assert sorted(trained.values()) == ["1"] * 5 + ["2"] * 4
    for name, label in trained.items():
        first, _, third, fourth = map(int, name)
        assert (first + third + fourth >= 2) == (label == "1")
    assert len(preset("five-four").procedure.stimuli.members) - len(trained) == 7
