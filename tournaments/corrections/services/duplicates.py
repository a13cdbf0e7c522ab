from collections.abc import Iterator
from datetime import timedelta
from heapq import nlargest
from itertools import chain, groupby

from django.db import transaction
from django.db.models import Count
from django.utils import timezone
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.models import User
from federation.core.progress import Progress, no_progress
from federation.core.querysets import batches
from federation.jobs import services as jobs
from federation.jobs.models import Job
from federation.register.models import FormerIdentity, Player
from federation.register.queries.lookalikes import LARGEST_GROUP
from federation.site.permissions import Can, require
from tournaments.corrections import queries, similarity
from tournaments.corrections.models import Duplicate
from tournaments.corrections.similarity import Record, SimilarPair

RECORD = ("pk", "pinyin_key", "name_key", "sex", "birth_date", "unit")
CHUNK = 20_000
CANDIDATES = 5000  # those whose events are looked at
QUEUE = 1000
INTERVAL = timedelta(days=7)


def _homophones(total: int, progress: Progress) -> Iterator[list[Record]]:
    """It returns the register, a chunk at a time, in groups with one pinyin. An alias has none."""
    records = Player.objects.values_list(*RECORD)
    last, read = "", 0
    while chunk := list(records.filter(pinyin_key__gt=last).order_by("pinyin_key")[:CHUNK]):
        last = chunk[-1][1]
        chunk = [*(row for row in chunk if row[1] != last), *records.filter(pinyin_key=last)]
        for _pinyin, rows in groupby(chunk, lambda row: row[1]):
            if len(group := list(map(Record._make, rows))) > 1:
                yield group
        read += len(chunk)
        progress(min(90 * read // max(total, 1), 90))


def _born_together() -> Iterator[list[Record]]:
    """It returns groups with one birth date, in one unit."""
    dated = Player.objects.filter(birth_date__isnull=False, merged_into=None, name_key__gt="")
    dated = dated.order_by("unit", "birth_date")
    records = map(Record._make, dated.values_list(*RECORD).iterator(CHUNK))
    for _key, rows in groupby(records, lambda record: (record.unit, record.born)):
        if 1 < len(group := list(rows)) <= LARGEST_GROUP:
            yield group


def _rank(pair: SimilarPair) -> tuple[float, int, int]:
    return pair.score, pair.second.key, pair.first.key


@jobs.handler("duplicates")
def find_duplicates(progress: Progress = no_progress) -> int:
    """It replaces the queue, and returns its length. A pair that was dismissed stays out."""
    sizes = dict(Player.objects.values_list("unit").annotate(Count("pk")))
    total = sum(sizes.values())
    shares = {unit: size / total for unit, size in sizes.items()}
    dismissed = set(Duplicate.objects.filter(is_dismissed=True).values_list("first", "second"))
    pairs = chain(
        (pair for group in _homophones(total, progress) for pair in similarity.pairs_among(group, shares)),
        (pair for group in _born_together() for pair in similarity.lookalike_pairs(group, shares)),
    )
    best = nlargest(CANDIDATES, (p for p in pairs if (p.first.key, p.second.key) not in dismissed), key=_rank)

    players = {record.key for pair in best for record in (pair.first, pair.second)}
    careers = queries.events_by_player(players)
    days = {player: careers[player].values() for player in players}
    former = FormerIdentity.objects.values_list("player", "unit")
    units = {row for keys in batches(players) for row in former.filter(player__in=keys)}
    best = [similarity.with_histories(p, days, units) for p in best if not careers.shared(p.first.key, p.second.key)]
    best = nlargest(QUEUE, (pair for pair in best if pair.score >= similarity.LEAST_SCORE), key=_rank)
    found = [
        Duplicate(
            first_id=p.first.key, second_id=p.second.key, score=p.score, evidence=p.evidence, namesakes=p.namesakes
        )
        for p in best
    ]
    with transaction.atomic():
        Duplicate.objects.filter(is_dismissed=False).delete()
        Duplicate.objects.bulk_create(found, ignore_conflicts=True)
    return len(found)


def latest_search() -> Job | None:
    return Job.objects.filter(kind="duplicates", key="all").order_by("pk").last()


@transaction.atomic
def request_search(actor: User) -> None:
    require(actor, Can.EDIT_REGISTER)
    audit.record(actor, gettext_noop("Asked for a search for duplicates"), jobs.enqueue("duplicates", "all"))


@jobs.schedule.register()
def search_weekly() -> None:
    last = latest_search()
    if (last is None or last.created_at < timezone.now() - INTERVAL) and Player.objects.exists():
        jobs.enqueue("duplicates", "all")


@transaction.atomic
def dismiss(actor: User, first: Player, second: Player) -> None:
    """It goes by the players, because a search in the meantime replaces the queue's rows."""
    require(actor, Can.EDIT_REGISTER)
    first, second = sorted((first, second), key=lambda player: player.pk)
    unscored = {"is_dismissed": True, "score": 0, "evidence": [], "namesakes": 0}
    pair, _is_new = Duplicate.objects.update_or_create(first=first, second=second, defaults=unscored)
    audit.record(actor, gettext_noop("Marked two records as different people"), pair)
