"""What the researcher has said about an uploaded table: the form's side of `Layout`."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, StringConstraints
from werkzeug.datastructures import MultiDict

from app.design.document import Document

Text = Annotated[str, StringConstraints(max_length=1000)]

ROLES = {
    "participant": "Participant",
    "condition": "Condition",
    "stimulus": "Stimulus",
    "category": "Trained category",
    "response": "Response",
    "phase": "Phase",
    "trial": "Trial number",
    "key_group": "Counterbalancing of keys",
    "frequency": "Training frequency",
}
UNSAID = " unsaid"  # leaves a role to the reader; no column's key starts with a space


class Filter(Document):
    keep: bool
    column: Text
    value: Text


class Mapping(Document):
    columns: dict[Text, Text] = Field({})
    dims: tuple[Text, ...] = ()
    phases: dict[Text, Literal["training", "test", "skip"]] = Field({})
    responses: dict[Text, Text] = Field({})
    counts: dict[Text, Text] = Field({})
    filters: tuple[Filter, ...] = ()
    include: tuple[Literal["unfinished", "excluded"], ...] = ()
    sheet: Text = ""

    @classmethod
    def from_form(cls, form: MultiDict[str, str]) -> Self:
        columns = {role: form[role] for role in ROLES if form.get(role, UNSAID) != UNSAID}

        def meanings(role: str) -> dict[str, str]:
            """The form lists a column's values. They lapse when another column is chosen."""
            if form.get(f"{role}_listed") != columns.get(role):
                return {}
            pairs = zip(form.getlist(f"{role}_value"), form.getlist(f"{role}_means"), strict=False)
            return {value: means.removeprefix("=") for value, means in pairs if means}

        filters = zip(*(form.getlist(f"filter_{f}") for f in Filter.model_fields), strict=False)
        return cls.model_validate(
            {
                "columns": columns,
                "dims": form.getlist("dims"),
                "phases": meanings("phase"),
                "responses": meanings("response"),
                "counts": {} if columns.get("response") else meanings("category"),
                "filters": [
                    dict(zip(Filter.model_fields, f, strict=True)) for f in filters if f[1]
                ],
                "include": form.getlist("include"),
                "sheet": form.get("sheet", "").strip(),
            }
        )

    def options(self) -> dict[str, Any]:
        """As `read_table` takes them."""
        where: dict[str, list[str]] = {}
        drop: dict[str, list[str]] = {}
        for rule in self.filters:
            (where if rule.keep else drop).setdefault(rule.column, []).append(rule.value)
        for label in self._phases("skip"):
            drop.setdefault(self.columns["phase"], []).append(label)
        return {
            "dims": self.dims,
            "columns": self.columns,
            "counts": self.counts,
            "training": self._phases("training"),
            "test": self._phases("test"),
            "responses": self.responses,
            "where": where,
            "drop": drop,
            "sheet": self.sheet or None,
        } | dict.fromkeys(self.include, True)

    def _phases(self, meaning: str) -> list[str]:
        return [label for label, means in self.phases.items() if means == meaning]
