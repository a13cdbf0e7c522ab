from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from datetime import date
from functools import cache, cached_property

from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from import_export.fields import Field

from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.names import name_key, read_name, tidy, unit_key
from federation.core.querysets import batches
from federation.core.tables.dates import read_date
from federation.imports.matching import Values
from federation.imports.resource import RegisterResource
from federation.imports.row_results import RowResult
from federation.imports.widgets import BLANKS, Cell, between, one_of
from federation.register.matching import PlayerMatcher, Wanted
from federation.register.models import Award, Club, FormerIdentity, Player, Title, Unit
from federation.register.queries.history import require_in_order
from federation.register.queries.lookalikes import LARGEST_GROUP, at_most_one_apart, warning_about
from federation.register.queries.titles import best_titles, title_key, titles_by_spelling
from federation.register.queries.units import units_by_key
from federation.register.services import players, units

SEXES = {"M": ("男", "男子", "male", "man"), "F": ("女", "女子", "female", "woman", "W")}
RATING = between(100, 3999)
COUNT = between(0, 30_000)
RATING_COLUMNS = ("rating", "peak", "events", "games", "last_played")
DAYS_AT_ONCE = 500


class PlayerResource(RegisterResource):
    headers = {
        "id": ("编号", "棋手编号", "棋手ID", "注册号", "会员号", "player id"),
        "name": ("姓名", "棋手", "棋手姓名", "player", "player name", "full name"),
        "sex": ("性别", "gender"),
        "unit": ("单位", "代表单位", "注册单位", "所属单位"),
        "birth_date": ("出生日期", "生日", "出生年月日", "date of birth", "born", "birthday", "dob"),
        "title": ("称号", "等级称号", "技术等级"),
        "rating": ("等级分", "当前等级分", "现等级分", "elo"),
        "peak": ("最高等级分", "最高分", "历史最高", "历史最高分", "历史最高等级分", "peak rating"),
        "events": ("比赛次数", "参赛次数", "赛事数", "比赛数"),
        "games": ("对局数", "局数", "盘数", "总局数"),
        "last_played": ("最后参赛日期", "最近参赛日期", "最后参赛", "最近参赛", "最后比赛日期", "最近比赛日期"),
        "latin_name": ("拉丁字母姓名", "英文名", "英文姓名", "拼音", "姓名拼音", "pinyin", "english name"),
        "guardian": ("监护人", "监护人姓名", "家长", "家长姓名"),
        "phone": ("联系电话", "电话", "手机", "手机号", "手机号码", "telephone", "mobile"),
        "coach": ("教练", "教练员", "指导教师"),
        "club": ("俱乐部", "学校", "俱乐部或学校", "school"),
        "changed_on": ("变更日期", "转会日期", "交流日期", "改名日期", "transfer date"),
    }
    required = ("name", "sex", "unit")
    extra_columns = ("title", *RATING_COLUMNS, "changed_on")

    id = Field("public_id", "id", Cell(str), saves_null_values=False)
    name = Field("name", "name", Cell(read_name, required=True))
    sex = Field("sex", "sex", Cell(one_of(SEXES), required=True))
    unit = Field("unit", "unit", Cell(str, required=True))
    birth_date = Field("birth_date", "birth_date", Cell(read_date), saves_null_values=False)
    title = Field("title", "title", Cell(str))
    rating = Field("rating", "rating", Cell(RATING))
    peak = Field("peak", "peak", Cell(RATING))
    events = Field("events", "events", Cell(COUNT))
    games = Field("games", "games", Cell(COUNT))
    last_played = Field("last_played", "last_played", Cell(read_date))
    latin_name = Field("latin_name", "latin_name", Cell(tidy), saves_null_values=False)
    guardian = Field("guardian", "guardian", Cell(tidy), saves_null_values=False)
    phone = Field("phone", "phone", Cell(str), saves_null_values=False)
    coach = Field("coach", "coach", Cell(tidy), saves_null_values=False)
    club = Field("club", "club", Cell(str), saves_null_values=False)
    changed_on = Field("changed_on", "changed_on", Cell(read_date))

    class Meta:
        model = Player
        fields = (
            "id",
            "name",
            "sex",
            "unit",
            "birth_date",
            "title",
            *RATING_COLUMNS,
            "latin_name",
            "guardian",
            "phone",
            "coach",
            "club",
            "changed_on",
        )

    def __init__(self, changed_on: date | None = None) -> None:
        """`changed_on` is the day of the transfers and renames whose rows give none."""
        super().__init__()
        self._changed_on = changed_on
        self.units = units_by_key()
        self._registered_units = set(self.units)
        self.titles, self.today = titles_by_spelling(), timezone.localdate()
        self.fields["unit"].widget.read = self._unit
        clubs = {club.key: club for club in Club.objects.all()}
        self.fields["club"].widget.read = lambda name: clubs.get(name_key(name))
        self.fields["title"].widget.read = self._title

    def get_queryset(self) -> QuerySet[Player]:
        return Player.objects.select_related("unit", "club")

    def exported(self) -> Iterator[list[str]]:
        """It returns plain values: the library would take a minute over a national register."""
        yield ["id", "name", "sex", "unit", "birth_date", "title"]
        titles, name_of = best_titles(self.today), cache(str)
        players = Player.objects.filter(merged_into=None).exclude(status=Player.Status.ERASED).order_by("public_id")
        rows = players.values_list("pk", "birth_date", "public_id", "name", "sex", "unit__name")
        for key, born, *identity in rows.iterator(10_000):
            yield [*identity, str(born or ""), name_of(titles.get(key, ""))]

    def namesakes(self, names: list[str]) -> Callable[[str], list[Player]]:
        return PlayerMatcher((Wanted(name=name) for name in names), self.get_queryset()).named

    def same_person(self, stored: Player, values: Values) -> bool:
        sex, unit, born = self._details(values)
        return (stored.sex, stored.unit.key) == (sex, unit) and born in (None, stored.birth_date)

    def probably_same_person(self, stored: Player, values: Values) -> bool:
        """A birth date is added, or someone with the same one has moved to another unit."""
        sex, unit, born = self._details(values)
        return stored.sex == sex and (stored.birth_date == born if stored.birth_date else stored.unit.key == unit)

    def could_be_confused(self, stored: Player, values: Values) -> bool:
        _sex, unit, born = self._details(values)
        return stored.unit.key == unit or not stored.birth_date or born in (None, stored.birth_date)

    def could_keep_id(self, stored: Player, values: Values) -> bool:
        sex, _unit, born = self._details(values)
        old, new = name_key(stored.name), name_key(values["name"])
        is_a_slip = len(old) > 2 and at_most_one_apart(old, new)  # in a shorter name, it is the whole given name
        if old == new or is_a_slip or (born and born == stored.birth_date):
            return True
        return stored.sex == sex and not (born and stored.birth_date) and super().could_keep_id(stored, values)

    def marks(self, values: Values) -> Iterable[Hashable]:
        name, (sex, unit, born) = name_key(values["name"]), self._details(values)
        return [(name, sex, detail) for detail in (unit, born) if detail]

    def _details(self, values: Values) -> tuple[str | None, str | None, date | None]:
        unit = self.cell(values, "unit")
        return self.cell(values, "sex"), unit and unit.key, self.cell(values, "birth_date")

    def check_together(self, verdicts: list[RowResult]) -> None:
        newcomers = [verdict for verdict in verdicts if not verdict.stored]
        if FormerIdentity.objects.exists():
            self._warn_of_former_names([each for each in newcomers if not self.cell(each.line.values, "id")])
        self._warn_of_lookalikes(newcomers)

    def _warn_of_former_names(self, unnumbered: list[RowResult]) -> None:
        message = _("Added as a new person, although %s once had this name. If it is the same person, give that ID.")
        for batch in batches(unnumbered):
            names = [verdict.line.values["name"] for verdict in batch]
            matcher = PlayerMatcher(Wanted(name=name) for name in names)
            for verdict, name in zip(batch, names, strict=True):
                if renamed := [each for each in matcher.once_named(name) if each.name_key != name_key(name)]:
                    verdict.warnings.append(message % renamed[-1].public_id)

    def _warn_of_lookalikes(self, newcomers: list[RowResult]) -> None:
        """It looks in the register, and higher up in the file."""
        born_on: dict[date, list[RowResult]] = defaultdict(list)
        for verdict in newcomers:
            if born := self.cell(verdict.line.values, "birth_date"):
                born_on[born].append(verdict)
        on_line = _("line %s")
        for days in batches(born_on, DAYS_AT_ONCE):
            groups: dict[tuple[str | None, date | None], list[tuple[str, str]]] = defaultdict(list)
            same_day = Player.objects.filter(birth_date__in=days, merged_into=None).order_by("pk")
            for unit, born, name, public_id in same_day.values_list("unit__key", "birth_date", "name", "public_id"):
                groups[unit, born].append((name, public_id))
            for verdict in (verdict for day in days for verdict in born_on[day]):
                name, group = verdict.line.values["name"], groups[self._details(verdict.line.values)[1:]]
                if len(group) <= LARGEST_GROUP:
                    if alike := [f"{n} ({at})" for n, at in group if at_most_one_apart(name_key(n), name_key(name))]:
                        verdict.warnings.append(warning_about(alike))
                    group.append((name, on_line % verdict.line.place))

    def store(self, actor: User, instance: Player, reason: str) -> None:
        instance.unit = instance.unit if instance.unit.pk else units.save_unit(actor, instance.unit)
        players.save_player(actor, instance, reason, self._verdict.extras["changed_on"], imported=True)

    def new_units(self, verdicts: list[RowResult]) -> list[str]:
        units = (verdict.instance.unit for verdict in verdicts)
        return list(dict.fromkeys(unit.name for unit in units if unit.key not in self._registered_units))

    def _unit(self, name: str) -> Unit:
        """An unknown unit is saved with the import."""
        if len(name) > 100:
            raise ValueError(_("A unit's name has at most 100 characters."))
        return self.units.setdefault(unit_key(name), Unit(name=tidy(name), key=unit_key(name)))

    def _title(self, spelling: str) -> Title:
        if title_key(spelling) not in self.titles:
            raise ValueError(_("“%s” is not in the table of titles. Correct it, or add it as a spelling.") % spelling)
        return self.titles[title_key(spelling)]

    def settle(self, verdict: RowResult) -> None:
        players.settle_latin_name(verdict.instance, verdict.stored)

    def check(self, verdict: RowResult) -> None:
        if verdict.stored and verdict.stored.merged_into_id:
            message = _("This record was merged into %s. Remove the row, or give that ID.")
            verdict.problems.append(message % verdict.stored.kept.public_id)
        if (club := verdict.line.values.get("club", "")).lower() not in BLANKS and not self.cell(
            verdict.line.values, "club"
        ):
            verdict.warnings.append(_("“%s” is not among the register's clubs and schools, so it is not saved.") % club)
        if verdict.is_transfer_or_rename:
            self._date_change(verdict)
        if "sex" in verdict.changes:
            self._check_change_of_sex(verdict)
        title, rating, peak = (verdict.extras[column] for column in ("title", "rating", "peak"))
        if title and title.for_women and not verdict.instance.is_woman:
            verdict.problems.append(_("%s is a women's title.") % title)
        if rating and peak and peak < rating:
            verdict.problems.append(_("The peak is below the rating."))
        if (played := verdict.extras["last_played"]) and played > self.today:
            verdict.problems.append(_("The last game can't be in the future."))
        if rating and (verdict.extras["events"] is None) != (verdict.extras["games"] is None):
            verdict.warnings.append(_("Only one of events and games is given; the other counts as 0."))
        if title and verdict.stored:
            if (verdict.stored.pk, title.pk) in self._recorded_titles:
                verdict.extras["title"] = None
            else:
                verdict.changes["title"] = [None, title.code]

    def _date_change(self, verdict: RowResult) -> None:
        day = verdict.extras["changed_on"] = verdict.extras["changed_on"] or self._changed_on
        if day:
            verdict.changes["changed_on"] = [None, day]
            try:
                require_in_order(day, self._last_changes.get(verdict.stored.pk))
            except RefusalError as refusal:
                verdict.problems.append(str(refusal))

    @cached_property
    def _last_changes(self) -> dict[int, date]:
        return dict(FormerIdentity.objects.filter(is_dated=True).values_list("player").annotate(Max("until")))

    def _check_change_of_sex(self, verdict: RowResult) -> None:
        try:
            players.require_sex_changeable(verdict.stored)
        except RefusalError as refusal:
            verdict.problems.append(str(refusal))
        else:
            verdict.warnings.append(
                _("A change of sex moves ratings: the lists with this player will await a revision.")
            )

    @cached_property
    def _recorded_titles(self) -> set[tuple[int, int]]:
        """It includes revoked ones: an old file must not bring them back."""
        return set(Award.objects.values_list("player", "title"))
