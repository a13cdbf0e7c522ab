from django.template import Context, Template
from django.utils import translation

from federation.core.small_tables import _shared
from federation.site.models import Federation
from tests.world import text_of


def rename(name):
    Federation.objects.update(name=name)


def test_the_public_shares_one_reading_and_an_account_gets_its_own(world, client, client_of, settings):
    settings.SMALL_TABLES_SECONDS = 10**9
    rename("甲协会")
    assert "甲协会" in text_of(client.get("/units/"))
    rename("乙协会")
    assert "甲协会" in text_of(client.get("/lists/"))
    assert "乙协会" in text_of(client_of(world.admin).get("/lists/"))
    settings.SMALL_TABLES_SECONDS = 1e-9
    assert "乙协会" in text_of(client.get("/lists/"))


def test_a_list_is_found_as_soon_as_it_is_published(world, client, settings, time_machine):
    settings.SMALL_TABLES_SECONDS = 10**9
    _shared.cache_clear()
    time_machine.move_to("2024-07-10")
    assert client.get("/lists/2024-07/").status_code == 404
    world.publish("2024-07")
    assert [client.get(path).status_code for path in ("/lists/2024-07/", "/lists/2024-07.csv")] == [200, 200]
    _shared.cache_clear()


def test_a_part_is_rendered_once_for_each_language_and_value():
    template = Template('{% once name %}{% translate "Men" %} {{ name }} {{ other }}{% endonce %}')

    def render(name, other):
        return template.render(Context({"name": name, "other": other}))

    assert [render("<a>", 1), render("<a>", 2), render("b", 3)] == ["Men &lt;a&gt; 1", "Men &lt;a&gt; 1", "Men b 3"]
    with translation.override("zh-hans"):
        assert render("b", 4) == "男子 b 4"
