"""`plan` against independent simulated studies: python -m benchmarks.planning.planner

Every study has people of its own in the four structures, and a fifth group with a higher c.
A margin is 95%, over studies.
"""

import json
import secrets
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click
import numpy as np

from app.design.presets import preset
from app.planning.premises import groups_of
from app.planning.question import Scenario
from benchmarks.markdown import print_table
from benchmarks.planning.studies import (
    STUDY,
    WORKERS,
    Group,
    command,
    make_lab,
    mean_squares,
    run_studies,
)

RAISED = "diagonal"
HIGHER = f"{RAISED} with higher c"
# Parameter, first condition, second condition, and the group that stands for the second.
CONTRASTS = (
    ("c", "dimensional", RAISED, HIGHER),
    ("c", "criss-cross", RAISED, HIGHER),
    ("c", "interior-exterior", RAISED, HIGHER),
    ("w_size", "interior-exterior", "diagonal", "diagonal"),
)


def group_of(condition):
    return condition.rpartition("/")[0]


def compared(predicted, squares):
    found = np.sqrt(np.mean(squares))
    if predicted is None:
        return "undetermined", f"{found:.3f}", ""
    margin = 0.98 * np.std(squares) / np.mean(squares) / np.sqrt(len(squares))
    return f"{predicted:.3f}", f"{found:.3f}", f"{predicted / found - 1:+.0%} ± {margin:.0%}"


def error_rows(option, everyone, results):
    populations = [population for result in results for population in result["populations"]]
    for group, planned in option["person_errors"].items():
        own = [p["mean"] for p in populations if group_of(p["condition"]) == group]
        for name in planned:
            means = np.array([mean[name]["value"] for mean in own])
            truth = everyone.filter(group=group)[name].mean()
            off = np.log(means / truth) if name == "c" else means - truth
            person = compared(planned[name], mean_squares(everyone, group, name))
            yield group, name, *person, *compared(option["group_errors"][group][name], off**2)


def power_rows(options, everyone, results):
    """Within a file, each study of one group is compared with each study of the other."""
    for (name, first, _, second), option in zip(CONTRASTS, options, strict=True):
        higher = max((first, second), key=lambda group: everyone.filter(group=group)[name].mean())
        shares = [
            np.mean(
                [
                    d["credible"]
                    and (d["estimate"]["value"] > 0) == (group_of(d["first"]) == higher)
                    for d in result["differences"]
                    if d["parameter"] == name
                    and {group_of(d["first"]), group_of(d["second"])} == {first, second}
                ]
            )
            for result in results
        ]
        found, margin = np.mean(shares), 196 * np.std(shares) / np.sqrt(len(shares))
        off = f"{100 * (option['power'] - found):+.1f} ± {margin:.1f}"
        yield f"{name}, {first} against {second}", f"{option['power']:.0%}", f"{found:.0%}", off


@click.command()
@click.option("--studies", default=60, help="The margins shrink with its square root.")
@click.option("--participants", default=20, help="Per condition: a size that is planned.")
@click.option("--rise", default=0.5, help="Of c, in the fifth group.")
@click.option("--preset", "base", default="semicircles", help="Or semicircles-short.")
@click.option("--seed", default=secrets.randbelow(10**9), help="A fresh one unless given.")
def main(studies, participants, rise, base, seed):
    design = preset(base)
    assumed = {n: g.typical for n, g in groups_of(design, design.procedure, Scenario(), {}).items()}
    groups = [Group(name, base, name, seed + number) for number, name in enumerate(assumed, 1)]
    higher = assumed[RAISED] | {"c": assumed[RAISED]["c"] + rise}
    stated = tuple(f"--assume={name}={higher[name]}" for name in ("c", "w_size"))
    groups.append(Group(HIGHER, base, RAISED, seed, stated))

    def planned(contrast):
        name, first, second, _ = contrast
        difference = rise if name == "c" else assumed[second][name] - assumed[first][name]
        asked = ["--parameter", name, "--first", first, "--second", second, "--seed", seed]
        plan = json.loads(command(lab, "plan", STUDY, *asked, "--difference", difference, "--json"))
        size = (participants, design.procedure.test_trials)
        return next(o for o in plan["options"] if (o["participants"], o["trials"]) == size)

    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(WORKERS) as pool:
        lab = make_lab(Path(folder) / "plans", base)
        options = list(pool.map(planned, CONTRASTS))
        everyone, results = run_studies(Path(folder), groups, participants, studies)
    header = ["Condition", "Parameter", "Person: planned", "found", "off by"]
    print_table(
        f"Seed {seed}; {studies} studies of {base}, {participants} people per condition.",
        [*header, "Group: planned", "found", "off by"],
        error_rows(options[0], everyone, results),
        labels=2,
    )
    header = ["Difference", "Power: planned", "found", "off by, in points"]
    print_table(f"The higher c is {higher['c']:g}.", header, power_rows(options, everyone, results))


if __name__ == "__main__":
    main()
