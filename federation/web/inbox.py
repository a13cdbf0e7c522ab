"""The inbox holds everything that waits for a person. Each feature contributes its tasks from its own `inbox.py`.

Tasks are worked out from the data whenever they are shown, so a task goes as soon as anyone has done it.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from functools import wraps
from typing import TYPE_CHECKING, Any

from django.contrib import messages
from django.http import HttpRequest
from django.utils import timezone

from federation.core.models import User
from federation.web.panels import SystemRegistry

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MAX_TASKS = 20  # of one kind; the next ones move up as these are done
DECIDED_IN = "decided_in"


@dataclass(frozen=True)
class Task:
    text: "StrOrPromise"  # what to do, such as "Review the report"
    url: str
    subject: str = ""  # the event or the person
    due: date | None = None
    count: int | None = None  # for a task that stands for a queue
    is_urgent: bool = False  # it comes before everything that has a date

    @property
    def days_left(self) -> int | None:
        return (self.due - timezone.localdate()).days if self.due else None


Source = Callable[[User], Iterable[Task]]
task_sources: SystemRegistry[Source] = SystemRegistry()


def tasks_of(user: User, feature: str = "") -> list[Task]:
    """The earliest due comes first, and tasks with no date come last, in the order of their sources."""
    sources = [source for source in task_sources.switched_on() if source.__module__.startswith(feature)]
    tasks = [task for source in sources for task in source(user) if task.count != 0]
    return sorted(tasks, key=lambda task: (not task.is_urgent, task.due or date.max))


def offers_next(view: Callable[..., Any]) -> Callable[..., Any]:
    """After a decision in this view, the page that follows offers the next task."""
    feature = ".".join(view.__module__.split(".")[:2])

    @wraps(view)
    def deciding(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        response = view(request, *args, **kwargs)
        if request.method == "POST" and response.status_code == 302 and not _was_refused(request):
            request.session[DECIDED_IN] = feature
        return response

    return deciding


def _was_refused(request: HttpRequest) -> bool:
    stored: Any = messages.get_messages(request)
    refused = any(message.level == messages.ERROR for message in stored)
    stored.used = False  # they are still to be shown
    return refused


def next_task(request: HttpRequest) -> Task | None:
    """A task is offered once. One of the same feature comes first, so that a queue is worked through."""
    if not isinstance(request.user, User) or not (feature := request.session.pop(DECIDED_IN, "")):
        return None
    tasks = (task for within in (feature, "") for task in tasks_of(request.user, within))
    return next((task for task in tasks if task.url.partition("#")[0] != request.path), None)
