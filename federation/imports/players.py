from collections.abc import Iterator
from functools import cache, cached_property

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from import_export.fields import Field

from federation.imports.resource import RegisterResource, Verdict
from federation.imports.widgets import Cell, between, one_of
from federation.models import Award, Player, Title, Unit
from federation.names import name_key, tidy, unit_key
from federation.queries import best_titles, title_key, titles_by_spelling
from federation.tables.dates import read_date

SEXES = {"M": ("男", "男子", "male", "man"), "F": ("女", "女子", "female", "woman", "W")}
RATING = between(100, 3999)
COUNT = between(0, 30_000)
RATING_COLUMNS = ("rating", "peak", "events", "games", "last_played")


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
    }
    required = ("name", "sex", "unit")

    id = Field("public_id", "id", Cell(str), saves_null_values=False)
    name = Field("name", "name", Cell(tidy, required=True))
    sex = Field("sex", "sex", Cell(one_of(SEXES), required=True))
    unit = Field("unit", "unit", Cell(str, required=True))
    birth_date = Field("birth_date", "birth_date", Cell(read_date), saves_null_values=False)
    title = Field(None, "title", Cell(str))
    rating = Field(None, "rating", Cell(RATING))
    peak = Field(None, "peak", Cell(RATING))
    events = Field(None, "events", Cell(COUNT))
    games = Field(None, "games", Cell(COUNT))
    last_played = Field(None, "last_played", Cell(read_date))

    class Meta:
        model = Player
        fields = ("id", "name", "sex", "unit", "birth_date", "title", *RATING_COLUMNS)

    def __init__(self) -> None:
        super().__init__()
        self.units = {unit.key: unit for unit in Unit.objects.all()}
        self.titles, self.today = titles_by_spelling(), timezone.localdate()
        self.fields["unit"].widget.read = self._unit
        self.fields["title"].widget.read = self._title

    def get_queryset(self) -> QuerySet[Player]:
        return Player.objects.select_related("unit")

    def exported(self) -> Iterator[list[str]]:
        """As plain values: the library would take a minute over a national register."""
        yield ["id", "name", "sex", "unit", "birth_date", "title"]
        titles, name_of = best_titles(self.today), cache(str)
        players = Player.objects.filter(merged_into=None).order_by("public_id")
        rows = players.values_list("pk", "birth_date", "public_id", "name", "sex", "unit__name")
        for key, born, *identity in rows.iterator(10_000):
            yield [*identity, str(born or ""), name_of(titles.get(key, ""))]

    def namesakes(self, names: list[str]) -> QuerySet[Player]:
        return self.get_queryset().filter(name_key__in=[name_key(name) for name in names])

    def same_person(self, stored: Player, values: dict[str, str]) -> bool:
        try:
            sex, born = self.fields["sex"].clean(values), self.fields["birth_date"].clean({"birth_date": "", **values})
        except ValueError:
            return False
        return (stored.unit.key, stored.sex) == (unit_key(values["unit"]), sex) and born in (None, stored.birth_date)

    def _unit(self, name: str) -> Unit:
        """An unknown unit is saved with the import."""
        if len(name) > 100:
            raise ValueError(_("A unit's name has at most 100 characters."))
        return self.units.setdefault(unit_key(name), Unit(name=tidy(name), key=unit_key(name)))

    def _title(self, spelling: str) -> Title:
        if title_key(spelling) not in self.titles:
            raise ValueError(_("“%s” is not in the table of titles. Correct it, or add it as a spelling.") % spelling)
        return self.titles[title_key(spelling)]

    def check(self, verdict: Verdict) -> None:
        if verdict.stored and verdict.stored.merged_into_id:
            message = _("This record was merged into %s. Remove the row, or give that ID.")
            verdict.problems.append(message % verdict.stored.kept.public_id)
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
                verdict.changes["title"] = ["", str(title)]

    @cached_property
    def _recorded_titles(self) -> set[tuple[int, int]]:
        """Revoked ones too: an old file must not bring them back."""
        return set(Award.objects.values_list("player", "title"))
