"""This is the one gate into a competition's sections. The competition's row lock serialises its entries."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date

from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.audit.models import AuditEntry
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.names import HAN, name_key, syllables, tidy
from federation.register.models import Club, Player, Title
from federation.register.services.clubs import club_of
from ratings.national.engine.records import System
from ratings.pools.queries.players import players_of, with_aliases
from tournaments.competitions import admission, queries
from tournaments.competitions.models import Competition, Entry, Section, WaitingEntry
from tournaments.competitions.services import families
from tournaments.competitions.services.competitions import runs
from tournaments.competitions.signals import entries_added, entry_replaced, entry_withdrawing
from tournaments.crosstable.draft import MAX_PLAYERS
from tournaments.crosstable.masking import looks_like_a_stand_in
from tournaments.events.models import Event
from tournaments.events.queries import approved_report

AUDITED = ("alias", "plays_up", "club", "team")


class SectionFullError(RefusalError):
    """Every place is held, or is due to someone on the waiting list."""


def capacity(section: Section) -> int:
    return section.places or MAX_PLAYERS


def lock(competition: Competition) -> None:
    Competition.objects.select_for_update(no_key=True).get(pk=competition.pk)


def begin(actor: User, entry: Entry) -> "EntryGate":
    """It takes the lock, and checks that the actor may act on this entry now."""
    lock(entry.competition)
    entry.section.refresh_from_db()
    gate = EntryGate(actor, entry.competition, [entry.player])
    gate.require_open(entry, adds=False)
    return gate


def require_not_barred(section: Section, player: Player) -> None:
    (verdict,) = admission.judged(section, [player])
    if verdict.refusal and verdict.is_barred:
        raise RefusalError(_("The conditions of entry don't admit %s.") % player, [verdict.refusal])


class EntryGate:
    """It checks entries in memory, each after those before it, so its queries don't grow with their number.

    `players` are all the registered ones that it will be asked about. Hold the lock from its making until `save`.
    """

    def __init__(self, actor: User, competition: Competition, players: Iterable[Player | None]) -> None:
        self.actor, self.competition = actor, competition
        self._keys = list({player.kept.pk for player in players if player})
        self._closures: dict[tuple[int, bool], str] = {}
        self._judges: dict[int, admission.Judge] = {}
        self._admitted: list[Entry] = []
        self._replaced: list[Entry] = []
        self._joining: list[WaitingEntry] = []
        self._superseded: list[WaitingEntry] = []  # They waited for a section that is drawn or called off.
        self._leaving: list[tuple[WaitingEntry, Entry]] = []

    @cached_property
    def _organises(self) -> bool:
        return runs(self.actor, self.competition)

    @cached_property
    def _coached(self) -> Club | None:
        return club_of(self.actor)

    @cached_property
    def _family(self) -> list[Player]:
        return players_of(self.actor)

    @cached_property
    def _own(self) -> set[int]:
        return set(families.own_players(self.actor).filter(pk__in=self._keys).values_list("pk", flat=True))

    @cached_property
    def _entered(self) -> dict[int, Entry]:
        whose = with_aliases(self._keys)
        found = self.competition.entries.filter(player__in=whose).select_related("section__event", "club")
        return {whose[entry.player_id or 0]: entry for entry in found.reverse()}

    @cached_property
    def _newcomers(self) -> dict[str, list[Entry]]:
        found = defaultdict(list)
        # Hundreds share a few sections and units, which a join would build again for each.
        for entry in self.competition.entries.filter(player=None).prefetch_related("section__event", "club", "unit"):
            found[name_key(entry.name)].append(entry)
        return found

    @cached_property
    def _sizes(self) -> Counter[int]:
        return Counter(dict(self.competition.entries.order_by().values_list("section").annotate(Count("pk"))))

    @cached_property
    def _waiting(self) -> dict[object, WaitingEntry]:
        return {_identity(each.as_entry()): each for each in self._stored_waiting[::-1]}

    @cached_property
    def _stored_waiting(self) -> list[WaitingEntry]:
        """Most competitions have nobody waiting, and the full query takes long to build."""
        has_line = self.competition.waiting.exists()
        return list(queries.all_waiting().filter(competition=self.competition)) if has_line else []

    @cached_property
    def _before_draw(self) -> set[int]:
        return set(queries.sections_before_draw().filter(competition=self.competition).values_list("pk", flat=True))

    @cached_property
    def _in_line(self) -> Counter[int]:
        due = (each.section_id for each in self._stored_waiting if not each.is_skipped)
        return Counter(section for section in due if section in self._before_draw)

    def place_in_line(self, entry: Entry) -> WaitingEntry | None:
        return self._waiting.get(_identity(entry))

    def is_full(self, section: Section) -> bool:
        return self._sizes[section.pk] + self._in_line[section.pk] >= capacity(section)

    def acts_for(self, entry: Entry) -> bool:
        is_family = entry.person in self._family if entry.player else entry.account_id == self.actor.pk
        return self._organises or self.leads(entry) or is_family

    def leads(self, entry: Entry) -> bool:
        return entry.squad_unit_id in self.actor.unit_ids or (entry.club is not None and entry.club == self._coached)

    def require_open(self, entry: Entry, adds: bool = True) -> None:
        """Players and squads act until entries close. The organiser acts for anyone, and later too.

        The draw stops new entries, but a family can still take back its own.
        """
        if not self.acts_for(entry):
            raise PermissionDenied
        if (key := (entry.section.pk, adds)) not in self._closures:
            self._closures[key] = self._closure(entry.section, adds)
        if closure := self._closures[key]:
            raise RefusalError(closure)

    def _closure(self, section: Section, adds: bool) -> str:
        if section.event.sanction == Event.Sanction.APPLIED:
            return _("It awaits its approval to hold, and takes no entries until then.")
        if section.event.sanction != Event.Sanction.GRANTED:
            return _("It is called off.")
        if approved_report(section.event):
            return _("The results are already approved.")
        in_time = queries.sections_taking_entries() if adds else queries.sections_before_closing()
        if not (self._organises or in_time.filter(pk=section.pk).exists()):
            return _why_closed(section.competition)
        return ""

    def needs_consent(self, player: Player) -> bool:
        """A coach must ask before entering someone else's player. See `entry_requests`."""
        return not (self._organises or player in self._family or player.pk in self._own)

    def verdict(
        self, section: Section, player: Player, born: date | None, grade: Title | None = None
    ) -> admission.AdmissionVerdict:
        """The stated birth date and grade count where the register has none."""
        if section.pk not in self._judges:
            self._judges[section.pk] = admission.judge_for(section, self._keys)
        return self._judges[section.pk](player, born, grade)

    def require_admitted(
        self, section: Section, player: Player, born: date | None, grade: Title | None = None
    ) -> admission.AdmissionVerdict:
        verdict = self.verdict(section, player, born, grade)
        if verdict.refusal:
            raise RefusalError(_("The conditions of entry don't admit %s.") % player, [verdict.refusal])
        return verdict

    def newcomers_named(self, name: str) -> list[Entry]:
        return self._newcomers[name_key(name)]

    def _namesakes(self, entry: Entry) -> list[Entry]:
        """These are the ones that the actor can see, so that no answer confirms a guess at a birth date."""
        found = (each for each in self.newcomers_named(entry.name) if each.sex == entry.sex and each != entry)
        return [each for each in found if self.acts_for(each)]

    def _refuse_namesake_in_other_squad(self, entry: Entry) -> None:
        """A family's entry is private. The organiser is shown the namesakes that remain."""
        for other in self.newcomers_named(entry.name):
            is_on = other.section.event.sanction not in Event.ENDED
            if is_on and other.sex == entry.sex and not (other.signup_id or self.acts_for(other)):
                raise RefusalError(
                    _("Someone has entered a newcomer of this name. If this is someone else, add “new”.")
                )

    def earlier_entry(self, entry: Entry) -> Entry | None:
        """It returns the same person's, in any section of the competition."""
        if entry.player:
            return self._entered.get(entry.person.pk)
        who = (entry.birth_date, entry.unit_id, entry.club)
        return next(
            (each for each in self._namesakes(entry) if (each.birth_date, each.unit_id, each.club) == who), None
        )

    def refuse_same_newcomer(self, entry: Entry, is_another: bool = False) -> None:
        """The birth date and the unit tell a newcomer. Where only one agrees, someone must say `is_another`."""
        if not (is_another or entry.signup_id):
            self._refuse_namesake_in_other_squad(entry)
        for other in self._namesakes(entry):
            if other.section.event.sanction in Event.ENDED:
                continue
            has_dates, same_unit = entry.birth_date and other.birth_date, entry.unit_id == other.unit_id
            same_date = has_dates and entry.birth_date == other.birth_date
            if same_date and same_unit and self._organises:
                message = _("This newcomer is already entered in %s with other details. Remove that entry first.")
                raise RefusalError(message % other.section)
            if same_date and same_unit:
                raise RefusalError(_("Such a newcomer is already entered in this competition. Ask the organiser."))
            # Within one squad and section its coach sees both, and gets a remark instead.
            is_in_sight = all(
                getattr(entry, key) == getattr(other, key) for key in ("section_id", "club", "squad_unit_id")
            )
            if (same_date or (same_unit and not has_dates)) and not (is_another or is_in_sight):
                message = _("A newcomer of this name is already entered in %s. If this is someone else, add “new”.")
                raise RefusalError(message % other.section)

    def admit(self, entry: Entry, is_another: bool = False, may_wait: bool = False) -> Entry | WaitingEntry:
        """It takes a registered player or a proposed newcomer, or refuses them. `save` then writes what it gives."""
        self.require_open(entry)
        if entry.player and self.needs_consent(entry.person):
            raise PermissionDenied
        earlier = self._replaced_by(entry)
        if not entry.player:
            self.refuse_same_newcomer(entry, is_another)
        if entry.player and not (entry.club or entry.squad_unit_id) and entry.person in self._family:
            entry.account = entry.account or self.actor
        try:
            self.require_place(entry)
        except SectionFullError:
            if not (may_wait and entry.section.pk in self._before_draw):
                raise
            return self._join_line(entry)
        self._remember(entry, earlier)
        return entry

    def admit_offered(self, entry: Entry) -> None:
        """The rest was checked when it joined the line, and an offer outlasts the closing time."""
        earlier = self._replaced_by(entry)
        self.require_place(entry)
        self._remember(entry, earlier)

    def admit_to_added_place(self, entry: Entry) -> None:
        """The section grows by one place, which is this entry's. The waiting list keeps its offers and its order."""
        section = entry.section
        if not self._organises:
            raise PermissionDenied
        if capacity(section) >= MAX_PLAYERS:
            raise SectionFullError(_("The entry list is full."))
        section.places = capacity(section) + 1
        self._in_line[section.pk] = section.waiting.exclude(offered_until=None).count()
        self.admit(entry, is_another=True)
        audit.save(self.actor, gettext_noop("Saved a section"), section, ["places"])

    def _replaced_by(self, entry: Entry) -> Entry | None:
        earlier = self.earlier_entry(entry)
        if earlier and earlier.section.event.sanction not in Event.ENDED:
            raise RefusalError(_("Already entered in %s. Withdraw from it first.") % earlier.section)
        return earlier

    def require_place(self, entry: Entry) -> None:
        """The entry's section admits the player and has room. This also fills in what depends on the section."""
        section, player = entry.section, entry.person
        verdict = self.require_admitted(section, player, entry.birth_date, entry.stated_grade)
        entry.alias, entry.plays_up = tidy(entry.alias) if section.event.pseudonymous else "", verdict.plays_up
        if entry.alias:
            _check_alias(section, player, entry.alias)
        if section.event.system == System.TEAM and not entry.team:
            entry.team = str(entry.club or player.unit)
        own = self.place_in_line(entry)
        has_offer = own and own.section == section and own.offered_until
        if self._sizes[section.pk] >= capacity(section) if has_offer else self.is_full(section):
            raise SectionFullError(_("The entry list is full."))

    def _join_line(self, entry: Entry) -> WaitingEntry:
        if (own := self.place_in_line(entry)) and own.section.pk in self._before_draw:
            raise RefusalError(_("Already on the waiting list of %s.") % own.section)
        waiting = WaitingEntry(**WaitingEntry.details_of(entry), added_by=self.actor)
        self._waiting[_identity(entry)] = waiting
        self._joining.append(waiting)
        self._superseded += [own] if own else []
        return waiting

    def _remember(self, entry: Entry, earlier: Entry | None) -> None:
        self._admitted.append(entry)
        self._replaced += [earlier] if earlier else []
        self._sizes[entry.section.pk] += 1
        if own := self._waiting.pop(_identity(entry), None):
            self._leaving.append((own, entry))
            if own.section == entry.section and own.offered_until and self._in_line[own.section_id]:
                self._in_line[own.section_id] -= 1
        if entry.player:
            self._entered[entry.person.pk] = entry
        else:
            others = [each for each in self.newcomers_named(entry.name) if each is not earlier]
            self._newcomers[name_key(entry.name)] = [*others, entry]

    def save(self) -> None:
        for earlier in self._replaced:
            entry_withdrawing.send(Entry, actor=self.actor, entry=earlier)
            earlier.delete()
        saved, action = Entry.objects.bulk_create(self._admitted), gettext_noop("Entered a section")
        AuditEntry.objects.bulk_create(
            audit.entry(self.actor, action, entry, **audit.between(None, entry, AUDITED)) for entry in saved
        )
        self.competition.entry_requests.filter(player__in=[each.person for each in saved if each.player]).delete()
        self._save_line()
        self._admitted, self._replaced = [], []
        if saved:
            entries_added.send(Entry, actor=self.actor, entries=saved)

    def _save_line(self) -> None:
        joined, action = WaitingEntry.objects.bulk_create(self._joining), gettext_noop("Joined a waiting list")
        AuditEntry.objects.bulk_create(audit.entry(self.actor, action, each) for each in joined)
        for waiting, entry in self._leaving:
            entry_replaced.send(Entry, former=waiting, entry=entry)
        if gone := [*self._superseded, *(waiting for waiting, _entry in self._leaving)]:
            WaitingEntry.objects.filter(pk__in=[each.pk for each in gone]).delete()
        self._joining, self._superseded, self._leaving = [], [], []


def _identity(entry: Entry) -> object:
    """A newcomer is the same person only within one squad or one sign-up."""
    if entry.player:
        return entry.person.pk
    squad = (entry.club and entry.club.key, entry.squad_unit_id, entry.signup_id)
    return name_key(entry.name), entry.sex, entry.birth_date, entry.unit_id, squad


def _why_closed(competition: Competition) -> str:
    opening, closing, now = competition.entries_open_at, competition.entries_close_at, timezone.now()
    if closing is None:
        return _("This competition takes no entries on this site. Ask the organiser.")
    if opening and now < opening:
        return _("Entries open at %s.") % f"{timezone.localtime(opening):%Y-%m-%d %H:%M}"
    if closing <= now:
        return _("Entries closed on %s. Ask the organiser.") % f"{timezone.localtime(closing):%Y-%m-%d %H:%M}"
    return _("Entries closed when play began. Ask the organiser.")


def _names_a_player(key: str) -> bool:
    """It checks the whole register, so that a refusal doesn't tell who has entered. Two characters are often
    just a word."""
    parts = {key[start : start + length] for length in (3, 4) for start in range(len(key) - length + 1)}
    names = {key, *filter(HAN.fullmatch, parts)}
    return (
        bool(key)
        and Player.objects.filter(Q(name_key__in=names) | Q(pinyin_key=key) | Q(public_id=key.upper())).exists()
    )


def _check_alias(section: Section, player: Player, alias: str) -> None:
    key, own = name_key(alias), (name_key(player.name), "".join(syllables(player.name)), name_key(player.public_id))
    if any(each and each in key for each in own):
        raise RefusalError(_("An alias is public, so it can't hold your name or ID."))
    if looks_like_a_stand_in(alias):
        raise RefusalError(_("Players without an alias are shown by a number. Choose an alias that isn't like one."))
    if _names_a_player(key):
        raise RefusalError(_("This alias holds a real player's name or ID. Choose another."))
    if key in map(name_key, section.entries.exclude(alias="").values_list("alias", flat=True)):
        raise RefusalError(_("Someone else already has this alias."))
