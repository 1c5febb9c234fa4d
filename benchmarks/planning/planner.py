"""`plan` against independent simulated studies: python -m benchmarks.planning.planner

Every study has people of its own in the four structures, and a fifth group with a higher c.
Training is cut to one block, which saves time and changes nothing at test.
A margin is 95%, over studies.
"""

import json
import secrets
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import click
import numpy as np
import polars as pl

from app.design.presets import preset
from app.planning.premises import groups_of
from app.planning.question import Scenario
from app.settings import Settings
from app.startup import open_database
from benchmarks.planning.studies import WORKERS, command, errors, fitted, simulated
from tests.people import add_study

RAISED, RISE = "diagonal", 0.5
HIGHER = f"{RAISED} with higher c"
# Parameter, first condition, second condition, and the group that stands for the second.
CONTRASTS = (
    ("c", "dimensional", RAISED, HIGHER),
    ("c", "criss-cross", RAISED, HIGHER),
    ("c", "interior-exterior", RAISED, HIGHER),
    ("w_size", "interior-exterior", "diagonal", "diagonal"),
)


def prediction(lab, assumed, contrast, people, trials, seed):
    """What `plan` says of this size."""
    name, first, second, _ = contrast
    rise = RISE if name == "c" else assumed[second][name] - assumed[first][name]
    asked = ["--parameter", name, "--first", first, "--second", second, "--difference", rise]
    options = json.loads(command(lab, "plan", "tried", *asked, "--seed", seed, "--json"))["options"]
    return next(o for o in options if (o["participants"], o["trials"]) == (people, trials))


def make_lab(lab, base, **changes):
    with closing(open_database(Settings(lab))) as database:
        brief = {"training": {"blocks": 1, "repeats": 1}}
        add_study(database, "tried", base, procedure=brief, **changes)


def group(lab, typical, name, people, studies, seed):
    """One condition's people for every study: their truth, and each study's test trials."""
    c = typical["c"] + RISE * (name == HIGHER)
    stated = (f"--assume=c={c}", f"--assume=w_size={typical['w_size']}")
    truth = simulated(lab, "tried", people * studies, seed, *stated)
    trials = pl.read_csv(lab / "trials.csv", infer_schema=False)
    numbered = truth.select("participant", study=pl.int_range(pl.len()) // people)
    trials = trials.with_columns(condition=pl.lit(name)).join(numbered, on="participant")
    return truth, trials.sort("study", maintain_order=True).partition_by("study", include_key=False)


def fit_study(file, conditions):
    pl.concat(conditions).write_csv(file)
    return fitted(file)


def compared(predicted, squares):
    found = np.sqrt(np.mean(squares))
    if predicted is None:
        return f"undetermined | {found:.3f} |"
    margin = 0.98 * np.std(squares) / np.mean(squares) / np.sqrt(len(squares))
    return f"{predicted:.3f} | {found:.3f} | {predicted / found - 1:+.0%} ± {margin:.0%}"


def report(options, truths, results):
    print("| Condition | Parameter | Person: planned | found | off by ", end="")
    print("| Group: planned | found | off by |\n|---|---|--:|--:|--:|--:|--:|--:|")
    everyone = pl.concat(truths.values())
    own = [errors(everyone, result) for result in results]
    for condition, planned in options[0]["person_errors"].items():
        for name in planned:
            person = [(e.filter(condition=condition)[name] ** 2).mean() for e in own]
            means = np.array(
                [p["mean"][name]["value"] for r in results for p in r["populations"]
                 if p["condition"] == condition]
            )  # fmt: skip
            truth = truths[condition][name].mean()
            off = np.log(means / truth) if name == "c" else means - truth
            whole = compared(options[0]["group_errors"][condition][name], off**2)
            print(f"| {condition} | {name} | {compared(planned[name], person)} | {whole} |")

    print("\n| Difference | Power: planned | found | off by, in points |\n|---|--:|--:|--:|")
    for (name, first, _, second), option in zip(CONTRASTS, options, strict=True):
        sign = np.sign(truths[first][name].mean() - truths[second][name].mean())
        detected = [
            d["credible"] and (d["estimate"]["value"] * sign > 0) == (d["first"] == first)
            for result in results
            for d in result["differences"]
            if d["parameter"] == name and {d["first"], d["second"]} == {first, second}
        ]
        found, margin = np.mean(detected), 196 * np.std(detected) / np.sqrt(len(detected))
        print(
            f"| {name}, {first} against {second} | {option['power']:.0%} | {found:.0%} "
            f"| {100 * (option['power'] - found):+.1f} ± {margin:.1f} |"
        )


@click.command()
@click.option("--studies", default=60, help="The margins shrink with its square root.")
@click.option(
    "--participants", default=20, help="Per condition: one of the sizes that are planned."
)
@click.option("--preset", "base", default="semicircles", help="Or semicircles-short.")
@click.option("--seed", default=secrets.randbelow(10**9), help="A fresh one unless given.")
def main(studies, participants, base, seed):
    print(f"Seed {seed}; {studies} studies of {base}, {participants} people per condition.\n")
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(WORKERS) as pool:
        root = Path(folder)
        design, runs = preset(base), {}
        groups = groups_of(design, design.procedure, Scenario(), {})
        assumed = {name: own.typical for name, own in groups.items()}
        for number, name in enumerate([*assumed, HIGHER]):
            condition = RAISED if name == HIGHER else name
            off = [*assumed.keys() - {condition}]
            make_lab(root / name, base, recruitment={"conditions_off": off})
            size = (participants, studies, seed + number)
            runs[name] = pool.submit(group, root / name, assumed[condition], name, *size)
        make_lab(root / "plans", base)
        size = (participants, design.procedure.test_trials, seed)
        plans = [pool.submit(prediction, root / "plans", assumed, c, *size) for c in CONTRASTS]
        truths, trials = zip(*(run.result() for run in runs.values()), strict=True)
        files = (root / f"{number}.csv" for number in range(studies))
        results = list(pool.map(fit_study, files, zip(*trials, strict=True)))
    report([plan.result() for plan in plans], dict(zip(runs, truths, strict=True)), results)


if __name__ == "__main__":
    main()
