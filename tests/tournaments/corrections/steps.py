from django.urls import reverse

from federation.jobs import services as jobs
from federation.jobs.models import Job
from federation.register.models import Player
from ratings.national.models import ListEntry
from ratings.national.queries import current_revisions
from tests.world import player, round_robin, with_row
from tournaments.corrections.models import Correction
from tournaments.crosstable.cells import Result
from tournaments.crosstable.draft import Identity
from tournaments.reports.assessment.checks import assess
from tournaments.reports.services import workflow


def work():
    """Runs the previews, revisions and checks that are waiting."""
    for job in Job.objects.filter(pk__in=jobs.due(), kind__in=["preview", "revise", "duplicates", "verify"]):
        jobs.run(job.pk)
        job.refresh_from_db()
        assert job.state == Job.State.DONE, job.error


def propose(client, route, *args, **data):
    """Fills a correction's form in, and returns it with its effect worked out."""
    response = client.post(reverse(route, args=args), {"reason": "It was wrong", **data})
    assert response.status_code == 302, response.context["form"].errors
    work()
    correction = Correction.objects.first()
    assert response.url == correction.get_absolute_url()
    return correction


def refusal(client, route, *args, **data):
    response = client.post(reverse(route, args=args), {"reason": "It was wrong", **data})
    assert response.status_code == 200
    return " ".join(response.context["form"].non_field_errors())


def commit(client, correction, **data):
    client.post(reverse("commit_correction", args=[correction.pk]), {"seen": correction.previews, **data})
    work()
    correction.refresh_from_db()
    return correction.state


def propose_report(client, report):
    return propose(client, "preview_approval", report.event_id, report.number, acknowledged=assess(report).checksum)


def new_version(world, event, draft):
    workflow.start_correction(world.chief, event, "The sheet was misread")
    return world.submit(event, draft)


def upset(red, black):
    """As `round_robin`'s results, but the last of four beats the first."""
    return Result.WIN if (red < black) != ({red, black} == {1, 4}) else Result.LOSS


def shown_moves(correction):
    """For each list, each ID's rating before and after."""
    return {
        comparison.before.list_name: {
            move.public_id: (move.before, move.after) for move in comparison.moves.all() if move.before != move.after
        }
        for comparison in correction.comparisons.all()
    }


def ratings():
    """For each published list, each ID's rating."""
    rated = ListEntry.objects.exclude(rating=None).values_list("public_id", "rating")
    return {revision.list_name: dict(rated.filter(revision=revision)) for revision in current_revisions()}


def moves_between(before, after):
    pairs = {
        name: {key: (before[name].get(key), after[name].get(key)) for key in before[name] | after[name]}
        for name in before
    }
    return {name: {key: pair for key, pair in found.items() if pair[0] != pair[1]} for name, found in pairs.items()}


def carry_out(client, correction):
    """Commits it, and checks that the lists move exactly as its preview showed. Returns those moves."""
    before, shown = ratings(), shown_moves(correction)
    assert commit(client, correction) == "done"
    moved = {name: moves for name, moves in moves_between(before, ratings()).items() if moves}
    assert moved == {name: moves for name, moves in shown.items() if moves}
    return moved


def revision_numbers():
    return list(current_revisions().values_list("number", flat=True))


def as_newcomer(numbers, no, public_id="X1", **results):
    """A round robin whose report takes that row for a new player of the same name and unit."""
    draft = round_robin(numbers, **results)
    sex = player(list(numbers)[no - 1]).sex
    return with_row(draft, no, id=public_id, identity=Identity.NEWCOMER, sex=sex, note="Another person")


def record(public_id):
    return Player.objects.get(public_id=public_id)
