from datetime import date
from fractions import Fraction

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from federation.core.errors import RefusalError
from federation.core.wording import in_words
from federation.rulebook.rules import Rulebook
from tests.forms import save_table
from titles.norms.models import RateTable
from titles.norms.rate_file import read_rates
from titles.rules.standards import NORM_TITLES, Rates, rate_of

HEADER = "比赛等级,特级大师,女子特级大师,大师,女子大师\n"
RATES = "/desk/titles/rates/"


def test_rates_are_read_however_they_are_written(db, world):
    rates, warnings = read_rates(f"{HEADER}1,,76,76.5％,0.5699999999999999\n2,1,0.7,70%,55".encode("gb18030"))
    assert rates.table["grandmaster"] == (None, 1)
    assert warnings == ["Grandmaster has no rate, and so no norm, below category 2."]
    assert [rates.table[title][0] for title in NORM_TITLES[1:]] == [Fraction(n) for n in ("0.76", "0.765", "0.57")]


@pytest.mark.parametrize(
    ("line", "says"),
    [("3,70,70,70,70", "Category 2 belongs here"), ("2,70,70,101,70", "“101” is not a rate"),
     ("2,70,70,0.7%,70", "“0.7%” is not a rate"), ("2,70,70,,70", "rate for Master is missing"),
     ("2,70,70,x,70", "“x” is not a number"), ("2,70,70,70,5,70", "more cells")],
)  # fmt: skip
def test_a_bad_line_is_named(world, line, says):
    with pytest.raises(RefusalError) as refusal:
        read_rates(f"{HEADER}1,80,80,80,80\n{line}\n".encode())
    _headline, words = [*str(refusal.value).splitlines(), *map(in_words, refusal.value.findings)]
    assert words.lower().startswith("line 3") and says in words


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_the_downloaded_table_imports_as_the_same_rates(world, client_of, extension):
    officer = client_of(world.title_officer)
    file = SimpleUploadedFile(f"rates.{extension}", officer.get(f"/titles/rates.{extension}").getvalue())
    save_table(officer, RATES, {"source": "table", "file": file, "reason": "Confirmed"})
    imported = RateTable.in_force().rates
    assert imported.table
    for title in NORM_TITLES:
        for category in range(30):
            assert rate_of(category, title, imported, Rulebook()) == rate_of(category, title, Rates(), Rulebook())


def test_rates_scheduled_for_later_wait_for_their_day(world, client_of):
    officer, later = client_of(world.title_officer), date(2150, 1, 1)
    save_table(officer, RATES, {"source": "flat", "flat": "80%", "valid_from": later, "reason": "Next season"})
    assert RateTable.in_force().rates == Rates()
    page = officer.get(save_table(officer, RATES, {"source": "flat", "flat": "70%", "reason": "A circular"}).url)
    assert "The table from 2150-01-01 was kept" in page.text
    assert [RateTable.in_force(day).rates.flat for day in (None, later)] == [Fraction(7, 10), Fraction(8, 10)]


def test_a_flat_rate_reaches_the_calculator(world, client, client_of):
    field = {"title": "master", "field": "2400, 2450\n2200 F，无\n00012", "games": 9, "score": "5"}
    page = client.post("/titles/calculator/", field).text
    assert "An average of 2370 is category 5" in page and "5 points; the standard was 6," in page
    change = {"source": "flat", "flat": "76%", "reason": "The association's figure"}
    assert client_of(world.host_officer).post(RATES, change).status_code == 403
    assert "would not be used" in client_of(world.title_officer).post(RATES, change | {"source": "targets"}).text
    save_table(client_of(world.title_officer), RATES, change)
    assert "the standard was 7, from 76% × 9 = 6.84" in client.post("/titles/calculator/", field).text
    assert "no more than the games" in client.post("/titles/calculator/", field | {"score": "9.5"}).text
    assert "No player has this ID" in client.post("/titles/calculator/", field | {"field": "2400\n24000"}).text


def test_the_preview_marks_the_changed_row_and_names_the_one_that_goes(world, client_of):
    admin = client_of(world.admin)
    lines = admin.get(RATES).context["form"].initial["lines"].replace("89%", "90%", 1)
    shown = admin.post(RATES, {"lines": lines, "source": "table", "reason": "A decision"}).context
    assert [row[1] for row, is_new in shown["rows"] if is_new] == ["90%"]
    assert shown["dropped"] == ["1, 89%, 89%, 76%, 76%"]
