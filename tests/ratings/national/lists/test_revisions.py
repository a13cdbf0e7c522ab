"""A published list is right on its day, and each revision can be read as it was."""

import csv
import io
from datetime import date

import pytest
from pypdf import PdfReader

from federation.core.pdf import COMMON, _lacking_a_glyph, unprintable, unprintable_warning
from federation.core.periods import Period
from federation.register.models import Award, Title, Unit
from federation.register.services import titles, units
from ratings.national.closing.inputs import awaiting_revision
from ratings.national.closing.services import closing, publishing
from ratings.national.queries import pending, published
from tests.world import load, player, table, text_of

JULY = Period.named("2024-07")


def revoke(world):
    titles.revoke_title(world.title_officer, player(1).awards.get(), "A mistake")


def award(world):
    master = Title.objects.get(code="master")
    titles.award_title(world.title_officer, player(1), master, date(2024, 6, 1), Award.Basis.NORMS)


def rename_unit(world):
    unit = Unit.objects.get(name="北京")
    unit.name = "首都"
    units.save_unit(world.admin, unit)


@pytest.mark.parametrize(
    ("change", "shown"),
    [
        (revoke, ["温柏川", "北京", ""]),
        (award, ["温柏川", "北京", "master"]),
        (rename_unit, ["温柏川", "首都", "grade-1"]),
        (lambda world: load("players", "id,name,sex,unit\n00001,温百川,M,北京"), ["温百川", "北京", "grade-1"]),
    ],
)
def test_a_draft_follows_the_register(world, time_machine, client_of, change, shown):
    time_machine.move_to("2024-06-10")
    world.publish("2024-07")
    change(world)
    assert "has changed in the register" in text_of(client_of(world.rating_officer).get("/desk/periods/2024-07/"))
    time_machine.move_to("2024-07-02")
    publishing.release_due_lists()
    assert (published(JULY), pending(JULY).state) == (None, "draft")
    world.publish("2024-07")
    assert [table("export_list", "2024-07")[0][name] for name in ("name", "unit", "title")] == shown
    assert not awaiting_revision()


@pytest.mark.slow
def test_a_character_that_cant_be_printed_is_warned_of_and_marked(world, time_machine, client, client_of):
    time_machine.move_to("2024-07-02")
    load("players", "id,name,sex,unit\n00001,温\ue863川,M,北京\n00002,邵\U0003fffd帆,M,上海")
    closing.close_period(world.operator, JULY)
    page = text_of(client_of(world.rating_officer).get("/desk/periods/2024-07/"))
    assert "(U+E863)” can't be printed" in page and "(U+3FFFD)” can't be printed" in page
    world.publish("2024-07")
    text = PdfReader(io.BytesIO(client.get("/lists/2024-07.pdf").getvalue())).pages[0].extract_text()
    assert "温〓[U+E863]川" in text and "邵〓[U+3FFFD]帆" in text and "〓 stands for" in text


@pytest.mark.slow
def test_printable_names_get_no_warning():
    assert unprintable_warning("刘䶮 Nguyễn 阿依·古丽") == "" and unprintable("温\ue863\U0003fffd") == [
        "\ue863",
        "\U0003fffd",
    ]
    assert not _lacking_a_glyph(frozenset(filter(COMMON.match, map(chr, range(0x10000)))))


def test_an_old_revisions_rating_opens_its_own_calculation(season, client):
    load("players", "id,name,sex,unit,rating\n00001,温柏川,M,北京,2600", "2024-01")
    season.publish("2024-07")
    old, new = (client.get("/lists/2024-07/", query).text for query in ({"revision": 1}, {}))
    assert '"/players/00001/2024-07/?revision=1"' in old and '"/players/00001/2024-07/"' in new
    page = text_of(client.get("/players/00001/2024-07/?revision=1"))
    assert "2024-01 2510" in page and "2024-07 2491" in page and "A later revision has replaced this one" in page
    assert "2024-01 2600" in text_of(client.get("/players/00001/2024-07/"))
    assert "2491" in client.get("/api/v1/players/00001/calculations/2024-07?revision=1").text
    assert client.get("/players/00001/2024-07/?revision=3").status_code == 404


@pytest.mark.parametrize("query", ["sex=M&unit=北京", "sex=F", "sex=M&activity=active", "sex=F&show=gains", "show=new"])
def test_the_filtered_download_has_the_pages_rows(season, client, query):
    page = client.get(f"/lists/2024-07/?{query}")
    rows = csv.DictReader(io.StringIO(client.get(f"/lists/2024-07/rows.csv?{query}").getvalue().decode("utf-8-sig")))
    ids = [row["ID"] for row in rows]
    assert ids == [row.entry.public_id for row in page.context["rows"]]
    assert ("rows.xlsx?" in page.text) == bool(ids) == (query != "show=new")
