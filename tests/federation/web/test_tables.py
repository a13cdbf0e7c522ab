import csv
import io
import re

import django_filters
import pytest
from django.contrib.auth.models import AnonymousUser

from federation.register.models import Club, Unit
from federation.web.tables import Column, DeskFilter, DeskTable, table_page


class Filter(DeskFilter):
    unit = django_filters.ModelChoiceFilter(label="Unit", queryset=Unit.objects.all())


class Table(DeskTable):
    name = Column("Name", url=lambda club: f"/club/{club.pk}/")
    unit = Column("Unit", order_by="unit__name")
    search_fields = ("name",)
    search_hint = "Name"
    filterset = Filter


@pytest.fixture
def page(world, rf):
    for name in ("b <i>", "=a&", "c"):
        Club.objects.create(name=name, key=name, unit=world.host)

    def get(**query):
        request = rf.get("/", query)
        request.user = AnonymousUser()
        return b"".join(table_page(request, Table(request, Club.objects.order_by("pk")))).decode("utf-8-sig")

    return get


def names(html):
    return re.findall(r'href="/club/\d+/">(.*?)</a>', html)


def test_a_table_is_sorted_and_searched_and_text_stays_text(page):
    assert names(page(sort="-name")) == ["c", "b &lt;i&gt;", "=a&amp;"]
    assert names(page(q="C")) == ["c"]


def test_an_unknown_order_is_ignored_and_a_bad_filter_finds_nothing(page):
    assert len(names(page(sort="key"))) == 3
    assert names(page(unit="x")) == []
    assert "errorlist" in page(unit="x")


def test_the_export_has_the_chosen_rows_and_no_formula(page, world):
    rows = list(csv.reader(io.StringIO(page(export="csv", q="a&"))))
    assert rows == [["Name", "Unit"], ["'=a&", world.host.name]]
