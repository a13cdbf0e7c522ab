"""Title events among the twelve men of the test federation. Their Ra is 2455: category 9, where the rate is 50%."""

from datetime import date, timedelta

from federation.accounts.services import claims
from tests.snapshots import reused
from tests.world import player, round_robin
from titles.applications.models import Application
from titles.applications.services import applications
from titles.norms.queries import standing_norms
from tournaments.crosstable.cells import Result
from tournaments.reports.services import workflow

FINAL = {"championship": "individual", "group": "A", "division": "men", "final_stage": True}
FOUR = range(1, 5)

MEN = range(1, 13)


def title_event(world, last_day=date(2024, 3, 10), **fields):
    return world.event(last_day, **{"title_level": "master", "announced_on": last_day - timedelta(30)} | fields)


def with_draws(*pairs):
    """The lower row wins, so row n scores 12 − n, except that these pairs draw."""
    return lambda red, black: (
        Result.DRAW if (min(red, black), max(red, black)) in pairs else Result.WIN if red < black else Result.LOSS
    )


@reused
def two_events(world):
    """Players 1 to 6 make a norm in each."""
    first, second = title_event(world), title_event(world, date(2024, 4, 10), name="夏季赛")
    world.approve(first, round_robin(MEN))
    world.approve(second, round_robin(MEN, with_draws((11, 12))))
    return first, second


def correct(world, event, draft):
    workflow.start_correction(world.chief, event, "A result was wrong")
    return world.approve(event, draft)


def norm_holders(event):
    return sorted(int(norm.player.public_id) for norm in standing_norms().filter(event=event))


def draft_application(actor, number):
    norms = list(standing_norms().filter(player=player(number)))
    return applications.save_draft(actor, Application(player=player(number), title=norms[0].title), norms)


def sent_application(actor, number):
    application = draft_application(actor, number)
    applications.submit(actor, application)
    return application


def account_of(world, number, user=None):
    user = user or world.user(f"player{number}")
    claims.link(world.admin, user, player(number))
    return user


def messages_of(user, containing=""):
    return [str(notice) for notice in user.notices.order_by("pk") if containing in str(notice)]


def championship(world, numbers=FOUR, last_day=date(2024, 3, 10), draft=None, **fields):
    event = world.event(last_day, **FINAL | fields)
    world.approve(event, draft or round_robin(numbers))
    return event


def proposed(event):
    found = event.proposals.filter(state="submitted").values_list("player__public_id", "title__code")
    return sorted((int(number), title) for number, title in found)
