from collections.abc import Iterable
from datetime import date
from typing import TYPE_CHECKING, ClassVar

from django.db import models

from federation.core.states import StateMachine
from federation.register.models import Player, Title
from tournaments.events.models import Event

ON_NOTICE = "on-notice"


class Proposal(StateMachine):
    """A title application or a promotion goes to the title officer, may go on public notice, and is awarded."""

    UNDECIDED: ClassVar[str]  # the state in which it awaits the officer
    AWARDED: ClassVar[str]
    SENT_BACK: ClassVar[str]  # the audit log's phrase for its return to the officer

    notice_until = models.DateField(null=True)
    reason = models.TextField(blank=True)

    if TYPE_CHECKING:
        player: models.ForeignKey[Player, Player]
        title: models.ForeignKey[Title, Title]

    class Meta:
        abstract = True

    def get_absolute_url(self) -> str:
        """The officer decides it on this page."""
        raise NotImplementedError

    def events(self) -> Iterable[Event]:
        """It was earned in these events."""
        raise NotImplementedError

    def set_notice(self, first_day: date | None, last_day: date | None) -> None:
        self.notice_until = last_day
