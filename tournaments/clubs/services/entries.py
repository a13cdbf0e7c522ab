"""Entering a section. The meeting's row lock serialises its entries."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.errors import RefusalError
from federation.models import Player, User
from federation.names import HAN, name_key, syllables, tidy
from federation.services import audit
from federation.services.notices import notify
from ratings.pools.people import player_of
from tournaments import queries
from tournaments.clubs import admission
from tournaments.clubs.models import Entry, Meeting, Section
from tournaments.clubs.services.meetings import require_organiser, runs
from tournaments.models import Event
from tournaments.report.changes import AddRow, Edit
from tournaments.report.draft import MAX_PLAYERS, Scoring
from tournaments.report.masking import looks_like_a_stand_in
from tournaments.services import drafts


def _begin(actor: User, section: Section, player: Player) -> None:
    """A player acts in person until entries close. The organiser acts for anyone, and later too."""
    organises = runs(actor, section.meeting)
    if not organises and player_of(actor) != player:
        raise PermissionDenied
    Meeting.objects.select_for_update(no_key=True).get(pk=section.meeting_id)
    section.refresh_from_db()
    if section.event.sanction != Event.Sanction.GRANTED:
        raise RefusalError(_("This section is called off."))
    if queries.approved_report(section.event):
        raise RefusalError(_("This section's results are already approved."))
    if not (organises or admission.takes_entries(section)):
        raise RefusalError(_("Entries closed on %s. Ask the organiser.") % section.meeting.entries_until)


def _names_a_player(key: str) -> bool:
    """Anyone in the register, so that a refusal doesn't tell who has entered. Two characters are often just a word."""
    parts = {key[start : start + length] for length in (3, 4) for start in range(len(key) - length + 1)}
    names = {key, *filter(HAN.fullmatch, parts)}
    return (
        bool(key)
        and Player.objects.filter(Q(name_key__in=names) | Q(pinyin_key=key) | Q(public_id=key.upper())).exists()
    )


def _check_alias(section: Section, player: Player, alias: str) -> None:
    key, own = name_key(alias), (name_key(player.name), "".join(syllables(player.name)), name_key(player.public_id))
    if any(each in key for each in own):
        raise RefusalError(_("An alias is public, so it can't hold your name or ID."))
    if looks_like_a_stand_in(alias):
        raise RefusalError(_("Players without an alias are shown by a number. Choose an alias that isn't like one."))
    if _names_a_player(key):
        raise RefusalError(_("This alias holds a real player's name or ID. Choose another."))
    if key in map(name_key, section.entries.exclude(alias="").values_list("alias", flat=True)):
        raise RefusalError(_("Someone in this section already has this alias."))


@transaction.atomic
def enter(actor: User, section: Section, player: Player, alias: str = "") -> Entry:
    _begin(actor, section, player)
    if earlier := admission.entry_of(section.meeting, player):
        if earlier.section.event.sanction == Event.Sanction.GRANTED:
            raise RefusalError(_("Already entered in the section %s. Withdraw from it first.") % earlier.section)
        earlier.delete()
    verdict = admission.verdicts(section, [player.pk])[player.pk]
    if verdict.refusal:
        raise RefusalError(_("This section doesn't admit %s.") % player, [verdict.refusal])
    if section.entries.count() >= (section.places or MAX_PLAYERS):
        raise RefusalError(_("This section is full."))
    if alias := tidy(alias) if section.event.pseudonymous else "":
        _check_alias(section, player, alias)
    entry = Entry(meeting=section.meeting, section=section, player=player, alias=alias, plays_up=verdict.plays_up)
    audit.save(actor, gettext_noop("Entered a section"), entry, ["alias", "plays_up"])
    return entry


@transaction.atomic
def withdraw(actor: User, entry: Entry) -> None:
    _begin(actor, entry.section, entry.player.kept)
    audit.record(actor, gettext_noop("Withdrew an entry"), entry)
    account = User.objects.filter(claims__state="confirmed", claims__player=entry.player.kept).exclude(pk=actor.pk)
    message = gettext_noop("The organiser withdrew your entry for %(event)s.")
    notify(account, message, entry.meeting.get_absolute_url(), event=entry.section.event.name)
    entry.delete()


@transaction.atomic
def copy_to_report(actor: User, section: Section) -> None:
    """Adds the entrants who are not in the draft yet."""
    require_organiser(actor, section.meeting)
    present = {row.id for row in queries.latest_report(section.event).draft.rows}
    additions = [
        AddRow(values={"id": player.public_id, "name": player.name, "unit": player.unit.name})
        for _entry, player, _verdict in admission.entry_list(section)
        if player.public_id not in present
    ]
    drafts.edit_draft(actor, section.event, Edit(scoring=Scoring.ONE, changes=[*additions]))
