"""An award can't be recomputed, so each has a checksum that its services renew."""

from collections.abc import Iterator, Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from federation.core.bulk import write_rows
from federation.register.models import Award, Player
from ratings.national.signals import Fault, verifiers
from tournaments.corrections.integrity import checksums
from tournaments.corrections.integrity.digests import AWARD, of_award
from tournaments.corrections.models import Checksum

KIND = "award"


def _digests(awards: QuerySet[Award]) -> Iterator[tuple[int, str]]:
    return ((key, of_award(values)) for key, *values in awards.values_list("pk", *AWARD).iterator(10_000))


def renew(awards: Sequence[Award]) -> None:
    """A merged record's award of the same title is revoked and withdrawn along with it."""
    changed = {(award.player_id, award.title_id) for award in awards}
    of_aliases = Award.objects.filter(player__merged_into__in={player for player, _title in changed})
    twins = [
        key for key, *whose in of_aliases.values_list("pk", "player__merged_into", "title") if tuple(whose) in changed
    ]
    checksums.put_all(KIND, list(_digests(Award.objects.filter(pk__in=[*twins, *(award.pk for award in awards)]))))


def add_imported(after: int) -> None:
    rows = [(KIND, key, digest) for key, digest in _digests(Award.objects.filter(pk__gt=after))]
    write_rows(Checksum, checksums.FIELDS, rows)


def forget(award: Award) -> None:
    Checksum.objects.filter(kind=KIND, key=award.pk).delete()


def follow_merge(duplicate: Player, kept: Player) -> None:
    """A merge changes whose an award is, and may revoke one held twice. Any other alteration must still show."""
    pair = (duplicate.pk, kept.pk)
    for key, player, revoked_on, *rest in list(Award.objects.filter(player__in=pair).values_list("pk", *AWARD)):
        before = [of_award((holder, day, *rest)) for holder in pair for day in (revoked_on, None)]
        Checksum.objects.filter(kind=KIND, key=key, digest__in=before).update(
            digest=of_award((player, revoked_on, *rest))
        )


@verifiers.register()
def faults() -> Iterator[Fault]:
    stored = checksums.stored(KIND)
    altered = [key for key, digest in list(_digests(Award.objects.all())) if stored.pop(key, None) != digest]
    for key in altered:
        yield Fault(Award.objects.get(pk=key).player.public_id, _("a title has been altered"))
    for key in stored:
        yield Fault(f"#{key}", _("a title has been removed"))
