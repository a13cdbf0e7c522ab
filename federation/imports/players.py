from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import cache
from typing import Any

from django import forms
from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from federation.core.bulk import analyse
from federation.core.errors import RefusalError
from federation.core.forms import DateInput, ListField
from federation.core.models import User
from federation.core.names import name_key, read_name, tidy, unit_key
from federation.core.querysets import batches
from federation.core.tables.dates import read_date
from federation.core.validators import validate_past_date
from federation.imports import lookalikes, signals, writing
from federation.imports.changes import LABELS, Edit
from federation.imports.columns import DATE_LIKE, ID_LIKE, NAME_LIKE, SEX_LIKE, SEXES, Column
from federation.imports.importer import register
from federation.imports.matching import Cells
from federation.imports.opening import RATING_COLUMNS, OpeningList, require_loadable
from federation.imports.people import PeopleImporter
from federation.imports.rows import Outcome, Row, Status
from federation.imports.widgets import between, one_of
from federation.register.matching import PlayerMatcher, Wanted
from federation.register.models import Award, Club, FormerIdentity, Player, Sex, Title, Unit
from federation.register.queries.clubs import clubs_by_key
from federation.register.queries.history import going_back, require_in_order
from federation.register.queries.lookalikes import at_most_one_apart
from federation.register.queries.titles import best_titles, title_key, title_names, titles_by_spelling
from federation.register.queries.units import units_by_key
from federation.register.services import clubs, players
from federation.site.permissions import Can, can
from federation.site.switches import is_on

RATING = between(100, 3999)
COUNT = between(0, 30_000)
MAX_NAME = 100
NAMED = 50
WORTH_ANALYSING = 10_000


class PlayerOptionsForm(forms.Form):
    opening_list = ListField(
        label=gettext_lazy("Load the ratings as the opening list"),
        required=False,
        help_text=gettext_lazy(
            "The last list that was worked out elsewhere. Leave it empty to add or update players only."
        ),
    )
    changed_on = forms.DateField(
        label=LABELS["changed_on"],
        required=False,
        widget=DateInput(),
        validators=[validate_past_date],
        help_text=gettext_lazy(
            "For rows that change a name or a unit and give no day. Leave it empty if it is unknown."
        ),
    )

    def __init__(self, actor: User, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.actor = actor
        if not (can(actor, Can.CLOSE_PERIODS) and is_on("national")):
            del self.fields["opening_list"]

    def clean(self) -> None:
        if period := self.cleaned_data.get("opening_list"):
            try:
                require_loadable(self.actor, period)
            except RefusalError as refusal:
                raise forms.ValidationError(str(refusal)) from refusal


@register
class PlayerImporter(PeopleImporter):
    """Its options are `opening_list`, a period, and `changed_on`, for the transfers and renames that give no day."""

    kind, model = "players", Player
    page_title = gettext_lazy("Import players")
    help_text = gettext_lazy(
        "Each line needs the name, the sex and the unit. An empty cell changes nothing, and no title is taken away."
    )

    id = Column(
        gettext_lazy("ID"), ("编号", "棋手编号", "棋手ID", "注册号", "会员号", "player id"), str, looks_like=ID_LIKE
    )
    name = Column(
        LABELS["name"],
        ("姓名", "棋手", "棋手姓名", "player", "player name", "full name"),
        read_name,
        required=True,
        looks_like=rf"(?!({SEX_LIKE})$){NAME_LIKE}",
    )
    sex = Column(LABELS["sex"], ("性别", "gender"), one_of(SEXES), required=True, looks_like=SEX_LIKE)
    unit = Column(LABELS["unit"], ("单位", "代表单位", "注册单位", "所属单位"), required=True)
    birth_date = Column(
        LABELS["birth_date"],
        ("出生日期", "生日", "出生年月日", "date of birth", "born", "birthday", "dob"),
        read_date,
        looks_like=DATE_LIKE,
    )
    title = Column(LABELS["title"], ("等级称号", "称号", "技术等级"))
    rating = Column(LABELS["rating"], ("等级分", "当前等级分", "现等级分", "elo"), RATING, system="national")
    peak = Column(
        LABELS["peak"],
        ("最高等级分", "最高分", "历史最高", "历史最高分", "历史最高等级分", "peak rating"),
        RATING,
        system="national",
    )
    events = Column(LABELS["events"], ("比赛次数", "参赛次数", "赛事数", "比赛数"), COUNT, system="national")
    games = Column(LABELS["games"], ("对局数", "局数", "盘数", "总局数"), COUNT, system="national")
    last_played = Column(
        gettext_lazy("Day of the last game"),
        ("最后参赛日期", "最近参赛日期", "最后参赛", "最近参赛", "最后比赛日期", "最近比赛日期"),
        read_date,
        system="national",
    )
    latin_name = Column(
        LABELS["latin_name"], ("拉丁字母姓名", "英文名", "英文姓名", "拼音", "姓名拼音", "pinyin", "english name")
    )
    guardian = Column(LABELS["guardian"], ("监护人", "监护人姓名", "家长", "家长姓名"))
    phone = Column(LABELS["phone"], ("联系电话", "电话", "手机", "手机号", "手机号码", "telephone", "mobile"), str)
    coach = Column(LABELS["coach"], ("教练", "教练员", "指导教师"))
    club = Column(LABELS["club"], ("俱乐部", "学校", "就读学校", "所在学校", "俱乐部或学校", "school"))
    changed_on = Column(
        LABELS["changed_on"], ("变更日期", "转会日期", "交流日期", "改名日期", "transfer date"), read_date
    )

    attributes = {"id" if name == "public_id" else name: name for name in players.PLAYER_FIELDS}
    example = (
        {
            "id": "90101", "name": "纪云舒", "sex": "女", "unit": "江苏", "birth_date": "1998-03-14",
            "title": "一级棋士", "rating": "2310", "peak": "2345", "events": "12", "games": "108",
            "last_played": "2023-10-22",
        },
        {
            "name": "孟楷安", "sex": "男", "unit": "广东", "birth_date": "2014-11-05", "guardian": "孟岚",
            "phone": "13800138000", "coach": "祝禾", "club": "东湖小学",
        },
    )  # fmt: skip

    def options_form(self, **kwargs: Any) -> forms.Form:
        return PlayerOptionsForm(self.actor, **kwargs)

    @property
    def columns(self) -> dict[str, Column]:
        """An opening list needs the column of ratings, though a cell of it may be empty."""
        self.fields["rating"].required = bool(self.options.get("opening_list"))
        return super().columns

    def records(self) -> QuerySet[Player]:
        return Player.objects.select_related("unit", "club")

    def exported(self) -> Iterator[Sequence[object]]:
        """The figures are the opening list's, which an import reads. `changed_on` is for a change still to be typed."""
        yield list(self.fields)
        today, name_of, unrated = timezone.localdate(), cache(str), [None] * len(RATING_COLUMNS)
        shown = Player.objects.filter(merged_into=None).exclude(status=Player.Status.ERASED).order_by("public_id")
        first = ("public_id", "name", "sex", "unit__name", "birth_date")
        rows = shown.values_list("pk", *first, "latin_name", "guardian", "phone", "coach", "club__name")
        for batch in batches(rows.iterator(10_000)):
            keys = [row[0] for row in batch]
            titles = best_titles(today, keys)
            figures = {row.player: row[1:] for find in signals.opening_rows.all() for row in find(keys)}
            for key, *own in batch:
                title = name_of(titles.get(key, ""))
                cells = (*own[: len(first)], title, *figures.get(key, unrated), *own[len(first) :], None)
                yield ["" if cell is None else str(cell) for cell in cells]

    # How players are told apart.

    def namesakes(self, names: list[str]) -> Callable[[str], list[Player]]:
        return PlayerMatcher((Wanted(name=name) for name in names), self.records()).named

    def same_person(self, stored: Player, cells: Cells) -> bool:
        sex, unit, born = self._details(cells)
        return (stored.sex, stored.unit.key) == (sex, unit) and born in (None, stored.birth_date)

    def probably_same_person(self, stored: Player, cells: Cells) -> bool:
        """A birth date is added, or someone with the same one has moved to another unit."""
        sex, unit, born = self._details(cells)
        return stored.sex == sex and (stored.birth_date == born if stored.birth_date else stored.unit.key == unit)

    def could_be_confused(self, stored: Player, cells: Cells) -> bool:
        _sex, unit, born = self._details(cells)
        return stored.unit.key == unit or not stored.birth_date or born in (None, stored.birth_date)

    def could_keep_id(self, stored: Player, cells: Cells) -> bool:
        if stored.status == Player.Status.ERASED:
            return True  # The row is refused later, with the true cause.
        sex, _unit, born = self._details(cells)
        old, new = name_key(stored.name), name_key(cells["name"])
        is_a_slip = len(old) > 2 and at_most_one_apart(old, new)  # in a shorter name, it is the whole given name
        if old == new or is_a_slip or (born and born == stored.birth_date):
            return True
        return stored.sex == sex and not (born and stored.birth_date) and super().could_keep_id(stored, cells)

    def marks(self, cells: Cells) -> Iterable[Hashable]:
        name, (sex, unit, born) = name_key(cells["name"]), self._details(cells)
        return [(name, sex, detail) for detail in (unit, born) if detail]

    def _details(self, cells: Cells) -> tuple[str | None, str, date | None]:
        unit = self.cell(cells, "unit")
        return self.cell(cells, "sex"), unit.key if unit else "", self.cell(cells, "birth_date")

    # The steps of an import, in their order.

    def survey(self, rows: Iterable[Row]) -> None:
        self._units, self._clubs = units_by_key(), clubs_by_key()
        self._titles, self._today = titles_by_spelling(), timezone.localdate()
        self._new_units: dict[str, None] = {}
        self._new_clubs: dict[str, None] = {}
        self._undone: list[str] = []
        self._undated, self._has_ratings = 0, False
        period = self.options.get("opening_list")
        self._opening = OpeningList(self.actor, period) if period else None
        for name, read in (("unit", self._unit), ("club", self._club), ("title", self._title)):
            self.fields[name].widget.read = read
        super().survey(rows)

        known = self.matches.keys
        details = ((row, self._details(row.cells)) for row in rows)  # It also meets each unit before any club is made.
        newcomers = ((row.place, row.cells["name"], *each[1:]) for row, each in details if row.place not in known)
        unnumbered = (row for row in rows if row.place not in known and not self.cell(row.cells, "id"))
        renamed = lookalikes.with_former_names((row.place, row.cells["name"]) for row in unnumbered)
        for place, warning in (*renamed, *lookalikes.with_like_names(newcomers)):
            self.matches.remarks[place].append(warning)

    def _unit(self, name: str) -> Unit:
        """An unknown unit is saved with the import."""
        if len(name) > MAX_NAME:
            raise ValueError(_("A unit's name has at most 100 characters."))
        return self._units.setdefault(unit_key(name), Unit(name=tidy(name), key=unit_key(name)))

    def _club(self, name: str) -> Club:
        """So is an unknown club."""
        Club._meta.get_field("name").run_validators(tidy(name))
        return self._clubs.setdefault(name_key(name), clubs.new_club(tidy(name)))

    def _title(self, spelling: str) -> Title:
        if title_key(spelling) not in self._titles:
            raise ValueError(_("“%s” is not in the table of titles. Correct it, or add it as a spelling.") % spelling)
        return self._titles[title_key(spelling)]

    def settle(self, row: Row, edit: Edit) -> None:
        players.settle_latin_name(edit.record, edit.stored)
        if (club := row.values["club"]) and not club.pk and unit_key(club.name) in self._units:
            row.remark(_("“%s” is a unit, so it is not saved as a club.") % club)
            edit.record.club = edit.stored and edit.stored.club
        elif club and not club.pk and club.name not in self._new_clubs:
            club.unit = edit.record.unit  # It lies in its first player's unit.
            self._new_clubs[club.name] = None

    def check_edits(self, rows: Sequence[Row]) -> None:
        edits = [row.instance for row in rows if row.instance.stored]
        awards = Award.objects.filter(player__in=[edit.stored.pk for edit in edits])
        recorded = set(awards.values_list("player", "title"))  # with revoked ones, which an old file must not restore
        titled_women = set(awards.filter(title__for_women=True, revoked_on=None).values_list("player", flat=True))
        moving = [edit.stored.pk for edit in edits if edit.is_transfer_or_rename]
        dated = FormerIdentity.objects.filter(is_dated=True, player__in=moving)
        last_changes = dict(dated.values_list("player").annotate(Max("until")))
        for row in rows:
            edit, title = row.instance, row.values["title"]
            self._check_figures(row)
            if title and title.for_women and not edit.record.is_woman:
                row.refuse(_("%s is a women's title.") % title)
            edit.title = title if title and (edit.record.pk, title.pk) not in recorded else None
            if edit.stored:
                self._check_change(row, last_changes.get(edit.stored.pk), edit.stored.pk in titled_women)
        sound = [row for row in rows if row.is_usable]
        self._note(sound)
        if self._opening:
            self._opening.check(sound)

    def _check_figures(self, row: Row) -> None:
        rating, peak, events, games, played = (row.values[column] for column in RATING_COLUMNS)
        if rating and peak and peak < rating:
            row.refuse(_("The peak is below the rating."))
        if played and played > self._today:
            row.refuse(_("The last game can't be in the future."))
        if rating and (events is None) != (games is None):
            row.remark(_("Only one of events and games is given; the other counts as 0."))

    def _check_change(self, row: Row, last_change: date | None, has_womens_title: bool) -> None:
        edit = row.instance
        if edit.stored.merged_into_id:
            message = _("This record was merged into %s. Remove the row, or give that ID.")
            row.refuse(message % edit.stored.kept.public_id)
        if edit.is_transfer_or_rename and (day := row.values["changed_on"] or self.options.get("changed_on")):
            edit.changed_on, edit.changes["changed_on"] = day, [None, day]
            with row.refusing():
                require_in_order(day, last_change)
        if "sex" in edit.changes:
            with row.refusing():
                if has_womens_title:
                    players.require_sex_changeable(edit.stored)
                row.remark(_("A change of sex moves ratings: the lists with this player will await a revision."))
        if edit.title:
            edit.changes["title"] = [None, edit.title.code]

    def _note(self, rows: Sequence[Row]) -> None:
        edits = [row.instance for row in rows]
        self._new_units |= {edit.record.unit.name: None for edit in edits if not edit.record.unit.pk}
        undone = going_back([(edit.stored, edit.record) for edit in edits if edit.stored])
        self._undone += (f"{player} {player.public_id}" for player in undone)
        self._undated += sum(edit.is_transfer_or_rename and not edit.changed_on for edit in edits)
        self._has_ratings |= any(row.values["rating"] for row in rows)

    @cached_property
    def words(self) -> Mapping[str, Mapping[Any, str]]:
        names = {code: str(name) for code, name in title_names().items()}
        titles = {title: names.get(title.code, "") for title in self._titles.values()}
        return {"sex": {code: str(label) for code, label in Sex.choices}, "title": {**names, **titles}}

    def save_rows(self, rows: Sequence[Row]) -> None:
        edits = [row.instance for row in rows]
        writing.write_players(self.actor, edits, self.reason, self.fresh_ids)
        writing.write_titles(self.actor, edits, self.reason)
        if self._opening:
            self._opening.add(rows, self.reason)

    def warnings(self) -> Iterator[str]:
        if self._new_units:
            yield _("These units are new, and are added: %s.") % _(", ").join(self._new_units)
        if self._new_clubs:
            yield _("These clubs and schools are new, and are added: %s.") % _(", ").join(self._new_clubs)
        if self._undone:
            message = _("This may be an old file. It gives players a former name or unit again (%(count)s): %(names)s.")
            yield message % {"count": len(self._undone), "names": _(", ").join(self._undone[:NAMED])}
        if self._undated:
            yield _("Transfers and renames with no day: %s. Their day is shown as unknown.") % self._undated
        if self._opening:
            yield from self._opening.warnings()
        elif self._has_ratings:
            yield _("No opening list is named, so the file's ratings are not loaded.")
        yield from super().warnings()

    def follow_up(self, outcome: Outcome) -> None:
        if outcome.counts[Status.ADDED] + outcome.counts[Status.CHANGED] > WORTH_ANALYSING:
            analyse(Player, Award)
        if self._opening:
            self._opening.load()
