import pytest
from django.urls import reverse

from federation.core.errors import RefusalError
from federation.register.models import Player
from ratings.pools.services.profiles import set_hidden
from tests.forms import form_on
from tests.hall import Hall, new_club
from tests.tournaments.competitions.helpers import approve
from tests.world import player, text_of
from tournaments.printouts import catalogue, tables
from tournaments.prizes import rules
from tournaments.prizes.models import PrizeRule, SpecialAward
from tournaments.prizes.queries import Results
from tournaments.rounds.models import Board


def played(club, world, **fields):
    """A round robin of six in which the lower number wins. 2, 5 and 6 are girls. 甲 has 1, 4 and 5, and 乙 the rest."""
    (section,) = club.announce(system="round-robin", **fields)
    hall = Hall(club.organiser, section).enter(range(1, 7))
    for no in range(1, 7):
        Player.objects.filter(pk=player(no).pk).update(sex="F" if no in (2, 5, 6) else "M")
    for name, numbers in (("甲棋社", (1, 4, 5)), ("乙棋社", (2, 3, 6))):
        section.entries.filter(player__in=[player(no) for no in numbers]).update(club=new_club(world, name))
    hall.draw()
    for _round in range(5):
        hall.play_round()
    return section


def won(section, **rule):
    PrizeRule.objects.all().delete()
    PrizeRule.objects.create(competition=section.competition, **rule)
    numbers = {player(no).name: no for no in range(1, 7)}
    return [(numbers[each.winner.name], each.words) for each in Results(section.competition).individual(section)]


@pytest.mark.parametrize(
    ("size", "expected"), [(10, [1] * 2 + [2] * 3 + [3] * 5), (7, [1, 2, 2, 2, 3, 3, 3]), (1, [1]), (2, [1, 3])]
)
def test_shares_are_added_up_before_they_are_rounded(size, expected):
    assert [rules.tier_of(rank, size, (20, 30, 50)) for rank in range(1, size + 1)] == expected
    assert rules.tier_of(5, 10, (10, 30)) is None


@pytest.mark.slow
def test_prizes_follow_their_rules(club, world):
    section = played(club, world)
    assert won(section, places=2) == [(1, "Place no. 1"), (2, "Place no. 2")]
    assert won(section, places=2, ranking="girls") == [(2, "Place no. 1"), (5, "Place no. 2")]
    assert won(section, places=1, ranking="apart") == [(1, "Place no. 1"), (2, "Place no. 1")]
    assert won(section, first_share=20, second_share=30) == [
        (1, "First prize"),
        (2, "Second prize"),
        (3, "Second prize"),
    ]
    PrizeRule.objects.create(competition=section.competition, is_total=True, boys=2, girls=1, places=1)
    results = Results(section.competition)
    assert [(each.name, each.best) for each in results.totals[0].rows] == [("甲棋社", (1, 4, 5)), ("乙棋社", (2, 3))]
    assert [(each.winner.name, each.words) for each in results.of_totals()] == [("甲棋社", "Place no. 1")]


@pytest.mark.slow
@pytest.mark.parametrize("pseudonymous", [False, True])
def test_a_hidden_child_and_an_alias_count_in_the_totals_and_are_not_named(club, world, pseudonymous):
    section = played(club, world, pseudonymous=pseudonymous)
    set_hidden(club.officer, player(1), True, "家长要求")
    for _stage in ("live", "approved"):
        results = Results(section.competition)
        (totals,) = tables.totals(results)
        assert [(row[1], row[3]) for row in totals.rows[1:]] == [("甲棋社", 10), ("乙棋社", 11)] and not totals.rows[1][
            2
        ]
        order = catalogue.Order(results, None, 0, "")
        printed = str([each.rows for kind in ("book", "programme") for each in catalogue.TABLES[kind](order)])
        assert player(1).name not in printed and (player(2).name in printed) is not pseudonymous
        first = catalogue.make(order, "awards", "pdf").parts[0]
        assert (first["items"][0]["name"], first["items"][0]["of"]) == (player(1).name, "甲棋社")
        assert first["issuer"] == "The organising committee of 少儿赛"
        if _stage == "live":
            approve(club, section)


def test_certificates_wait_for_the_last_result(club, client_of):
    (section,) = club.announce(rounds=1)
    hall, desk = Hall(club.organiser, section).enter([1, 2]).draw(), client_of(club.organiser)
    url = reverse("printout", args=[section.competition_id, "awards", "pdf"])
    assert "nothing to print" in text_of(desk.get(url, follow=True))
    hall.publish()
    assert "wait for the last result" in text_of(desk.get(url, follow=True))


def test_prizes_are_saved_with_the_competition_and_shown_in_public(club, client, client_of):
    (section,) = club.announce()
    desk, competition = client_of(club.organiser), section.competition

    def form(kind):
        return form_on(desk, reverse("edit_prize", args=[competition.pk, kind]))

    assert "either a number of places or the shares" in text_of(form("individual").post(first_share=20))
    assert "add up to 100" in text_of(form("individual").post(places="", first_share=60, second_share=60))
    form("individual").post(places="", first_share=20, second_share=30, third_share=50)
    form("special").post(title="优秀教练员", recipients="叶知秋\n\n乔南")
    form("issuer").post(name="江苏省象棋协会")
    assert "First prize 20%, Second prize 30%, Third prize 50%" in text_of(client.get(competition.get_absolute_url()))
    document = catalogue.make(catalogue.Order(Results(competition), None, 0, ""), "awards", "pdf").parts[0]
    assert [(each["name"], each["rank"]) for each in document["items"]] == [
        ("叶知秋", "优秀教练员"),
        ("乔南", "优秀教练员"),
    ]
    assert document["issuer"] == "江苏省象棋协会"
    desk.post(reverse("remove_prize", args=[competition.pk, "individual", PrizeRule.objects.get().pk]))
    assert "the top 8" in text_of(desk.get(reverse("prizes", args=[competition.pk])))


def test_certificates_wait_for_a_section_that_has_not_begun(club):
    first, second = club.announce(*[(None, "grandmaster")] * 2, rounds=1)
    Hall(club.organiser, first).enter([1, 2]).draw().play_round()
    Hall(club.organiser, second).enter([3, 4])
    with pytest.raises(RefusalError, match="Still being played: 第2组"):
        catalogue.make(catalogue.Order(Results(first.competition), None, 0, ""), "awards", "pdf")
    alone = catalogue.make(catalogue.Order(Results(first.competition), first, 0, ""), "awards", "pdf")
    assert len(alone.parts[0]["items"]) == 2


def test_a_shared_place_says_so(club):
    (section,) = club.announce(system="round-robin")
    hall = Hall(club.organiser, section).enter([1, 2]).draw()
    hall.play_round(lambda board: Board.Outcome.DRAW)
    assert [each.words for each in Results(section.competition).prizes()] == ["Joint place no. 1"] * 2


def test_a_title_is_given_and_an_award_is_won(club):
    competition = club.announce()[0].competition
    for title in ("优秀教练员", "优秀组织奖"):
        SpecialAward.objects.create(competition=competition, title=title, recipients="乔南")
    pages = catalogue.make(catalogue.Order(Results(competition), None, 0, ""), "awards", "pdf").parts[0]["items"]
    assert [each["says"] for each in pages] == ["has been named, in 少儿赛,", "has won, in 少儿赛,"]


def test_a_section_with_prizes_only_for_girls_is_pointed_out(club, client_of):
    competition = club.announce()[0].competition
    desk, url = client_of(club.organiser), reverse("prizes", args=[competition.pk])
    PrizeRule.objects.create(competition=competition, places=3, ranking="girls")
    assert "no individual prizes that are open to all" in text_of(desk.get(url))
    PrizeRule.objects.create(competition=competition, places=8)
    assert "no individual prizes that are open to all" not in text_of(desk.get(url))


def test_the_programme_gives_the_rounds_of_a_round_robin_as_drawn(club):
    first, _second = club.announce(*[(None, "grandmaster")] * 2, system="round-robin", rounds=3)
    Hall(club.organiser, first).enter(range(1, 6)).draw()
    (table,) = tables.section_list(Results(first.competition))
    assert [row[3] for row in table.rows[1:]] == [5, 3]
