"""Each model with a state declares its legal moves, and only this module changes a state."""

from collections.abc import Collection, Mapping
from typing import Any, ClassVar

from django.db import models
from django.utils.translation import gettext as _

from federation.core.errors import RefusalError


class StateMachine(models.Model):
    STATE_FIELD: ClassVar[str] = "state"
    # For each state, the states that may follow it. A state that is no key is final.
    MOVES: ClassVar[Mapping[str, Collection[str]]]

    class Meta:
        abstract = True

    def can_move_to(self, state: str) -> bool:
        return state in self.MOVES.get(getattr(self, self.STATE_FIELD), ())

    def move_to(self, state: str) -> None:
        """The caller has locked the row and read it afresh, and saves it afterwards."""
        if not self.can_move_to(state):
            raise self.not_now()
        setattr(self, self.STATE_FIELD, state)

    def not_now(self) -> RefusalError:
        """The refusal says why the present state rules an action out."""
        return RefusalError(_("This has already been decided."))


def move_all(rows: models.QuerySet[Any], state: str, **fields: Any) -> int:
    """One statement moves those of the rows that may make the move, sets their `fields`, and counts them."""
    model: type[StateMachine] = rows.model
    sources = [source for source, targets in model.MOVES.items() if state in targets]
    return rows.filter(**{f"{model.STATE_FIELD}__in": sources}).update(**{model.STATE_FIELD: state}, **fields)
