"""The grid sends these edits. Each names what its author saw, so that nobody overwrites another unawares."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, StringConstraints

from tournaments.crosstable.draft import Scoring

Text = Annotated[str, StringConstraints(max_length=10_000, pattern=r"^[^\x00]*$")]


class SetField(BaseModel):
    """`field` is one of a row's, or a round's number. With no row, it is one of the report's."""

    op: Literal["set"] = "set"
    row: int | None = None
    player: Text = ""  # the row's name
    field: Text
    was: Text = ""
    value: Text


class AddRow(BaseModel):
    op: Literal["add"] = "add"
    values: dict[Text, Text]


class RemoveRow(BaseModel):
    op: Literal["remove"] = "remove"
    row: int
    player: Text
    cells: list[Text]


class LayOut(BaseModel):
    op: Literal["layout"] = "layout"


Change = SetField | AddRow | RemoveRow | LayOut


class Edit(BaseModel):
    scoring: Scoring  # the points in which the author saw and typed the cells
    changes: list[Annotated[Change, Field(discriminator="op")]] = Field(max_length=20_000)
