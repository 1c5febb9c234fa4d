"""The methods section of a paper, written from the design and from who took part."""

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from app.design.design import Design
from app.quality.flags import FLAGS
from app.quality.selection import Census, Selection
from app.storage.tables import ParticipantRow
from app.studies.study import Study
from models.spelling import counted
from models.text import listed


def describe_study(session: Session, study: Study, selection: Selection) -> str:
    design = study.design
    paragraphs = [
        [*_participants(session, study, selection), _setting(design), *_check(design)],
        [design.procedure.methods()],
        _analysis(design),
    ]
    return "\n\n".join(" ".join(sentences) for sentences in paragraphs if sentences)


def list_left_out(census: Census) -> str:
    return listed([f"{count:,} {reason}" for reason, count in census.left_out.items()])


def _participants(session: Session, study: Study, selection: Selection) -> list[str]:
    census = selection.census(session, study)
    started = census.counted + sum(census.left_out.values())
    if not started:
        return []
    noun = "participant" if selection.kind == "real" else f"{selection.kind} participant"
    recruiter = study.design.recruitment.recruiter if selection.kind == "real" else None
    through = f", recruited through {recruiter.title}," if recruiter else ""
    sentences = [f"In all, {counted(started, noun)}{through} began the study."]
    if census.left_out:
        reasons = list_left_out(census)
        sentences.append(f"The analysis counts {census.counted:,} (left out: {reasons}).")
    conditions = study.design.procedure.condition_names
    if len(conditions) > 1 and census.counted:
        query = select(ParticipantRow.condition, func.count()).where(selection.counted(study))
        sizes = dict(session.execute(query.group_by(ParticipantRow.condition)).all())
        groups = listed([f"{sizes[name]:,} in {name}" for name in conditions if name in sizes])
        sentences.append(f"Each was assigned to the least-filled condition, leaving {groups}.")
        assigned = select(ParticipantRow.condition).where(selection.everyone(study)).distinct()
        used = set(session.scalars(assigned))
        if unused := [name for name in conditions if name not in used]:
            sentences.append(f"The design also has {listed(unused)}, in which nobody took part.")
    return sentences


def _setting(design: Design) -> str:
    devices = listed([f"{device}s" for device in design.procedure.devices])
    return (
        f"The study ran in a web browser (categorylab) on {devices}, began with consent, and was "
        f"planned to take about {counted(max(round(design.procedure.minutes), 1), 'minute')}."
    )


def _check(design: Design) -> list[str]:
    check = design.check
    if not check.questions:
        return []
    rule = f"within {check.attempts} attempts" if check.attempts else "before going on"
    questions = counted(len(check.questions), "question")
    return [f"Participants had to pass a comprehension check of {questions} {rule}."]


def _analysis(design: Design) -> list[str]:
    rules = [FLAGS[flag].rule.rstrip(".") for flag in design.analysis.exclude]
    sentences = []
    if rules:
        cases = "; or ".join(rule[0].lower() + rule[1:] for rule in rules)
        sentences.append(f"Participants were excluded by rule if {cases}.")
    if design.analysis.coordinates:
        sentences.append("Models were fitted to measured coordinates of the stimuli.")
    return sentences
