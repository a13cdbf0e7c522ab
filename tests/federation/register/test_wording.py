import pytest
from django.utils import translation

from federation.jobs.models import Notice


@pytest.mark.parametrize("stored", ["特级大师", "特級大師", "Grandmaster"])
@pytest.mark.parametrize(("language", "shown"), [("en", "Grandmaster"), ("zh-hans", "特级大师")])
def test_a_message_names_a_title_in_the_readers_language(db, stored, language, shown):
    with translation.override(language):
        assert str(Notice(message="%(title)s!", arguments={"title": stored})) == f"{shown}!"
