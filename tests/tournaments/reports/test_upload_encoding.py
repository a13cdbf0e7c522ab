from django.core.files.uploadedfile import SimpleUploadedFile
from selectolax.lexbor import LexborHTMLParser

from tests.forms import form_on
from tests.world import text_of
from tournaments.events.queries import latest_report

# The same bytes are valid in both encodings, so only the user can say which is meant.
GAMES = "round,red,black,result\n1,孟嵐,岳恩,1-0".encode("cp950")


def test_the_previews_user_chooses_another_encoding(world, client_of):
    client, event = client_of(world.chief), world.event(system="swiss")
    preview = client.post(f"{event.desk_url}uploads/", {"file": SimpleUploadedFile("a.csv", GAMES)}).url
    for page in (preview, f"{preview}?encoding=utf-8"):  # also where the file can't be read
        offered = LexborHTMLParser(client.get(page).text).css("select[name=encoding] option")
        assert "cp950" in [option.attributes["value"] for option in offered]
    assert "孟嵐" not in text_of(client.get(f"{preview}?encoding=gb18030"))
    form_on(client, f"{preview}?encoding=cp950").post(seen=latest_report(event).edits)
    assert [row.name for row in latest_report(event).draft.rows] == ["孟嵐", "岳恩"]
