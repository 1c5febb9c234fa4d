from app.export.methods import describe_study
from app.quality.selection import Selection
from app.simulation.adding import add_simulated
from tests.people import add_study


def methods(database, study, kind="real"):
    with database.read() as session:
        return describe_study(session, study, Selection(kind))


def test_the_paragraph_follows_the_design(database):
    plain = methods(database, add_study(database, "plain"))
    procedure = {
        "names": ["Blick", "Tove"],
        "counterbalance_names": False,
        "keys": ["ArrowLeft", "Digit1"],
        "devices": ["computer"],
        "training": {"blocks": 9, "repeats": 3, "criterion": 0.9},
        "test": {"blocks": 2, "repeats": 1},
        "timing": {"exposure_ms": 150, "mask_ms": 50, "deadline_ms": 2500},
        "display": {"width_cm": 7.5},
    }
    study = add_study(
        database, "own", procedure=procedure, check={"attempts": 2}, analysis={"exclude": ["fast"]}
    )
    own = methods(database, study)
    for phrase in (
        "called Blick and Tove",
        "keys left arrow and 1",
        "Keys were counterbalanced",
        "on computers, began",
        "up to 9 blocks of 24 trials",
        "at least 90% correct",
        "32 trials without feedback in 2 blocks",
        "for 150 ms, followed by a mask for 50 ms",
        "within 2500 ms counted as missed",
        "7.5 cm wide",
        "within 2 attempts",
        "excluded by rule if more than 10% of the responses took under 200 ms",
    ):
        assert phrase in own
        assert phrase not in plain
    assert "dimensional, 1, 4, 6, 7 (category 1) against 10, 11, 13, 16 (category 2)" in plain


def test_the_paragraph_says_who_took_part(database):
    study = add_study(database, "few", procedure={"training": {"blocks": 1}})
    list(add_simulated(database, study, 4, seed=1))
    assert methods(database, study, "simulated").startswith("In all, 4 simulated participants")
    assert "1 in dimensional, 1 in criss-cross" in methods(database, study, "simulated")
    assert "began the study" not in methods(database, study)
    assert "nobody took part" not in methods(database, study, "simulated")


def test_the_paragraph_names_conditions_that_were_not_run(database):
    off = {"conditions_off": ["interior-exterior", "diagonal"]}
    study = add_study(database, "two", procedure={"training": {"blocks": 1}}, recruitment=off)
    list(add_simulated(database, study, 2, seed=1))
    paragraph = methods(database, study, "simulated")
    assert "also has interior-exterior and diagonal, in which nobody took part" in paragraph
