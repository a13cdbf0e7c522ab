"""The web server of `dengji serve` refuses an oversized request before Django sees it."""

import http.client
import socket
import threading
from contextlib import closing

import pytest

from federation.operations.hosting.server import Server


@pytest.mark.parametrize(("path", "leads_on"), [("/desk/register/players/import/", True), ("/api/v1/events", False)])
def test_an_oversized_upload_gets_an_error_whose_page_leads_to_the_explanation(path, leads_on):
    """Chrome shows its own page, "the connection was reset", in place of a redirect."""
    server = Server(print, socket.create_server(("127.0.0.1", 0)), threads=1, max_request_body_size=100)
    serving = threading.Thread(target=server.run, daemon=True)
    serving.start()
    with closing(http.client.HTTPConnection("127.0.0.1", server.effective_port, timeout=20)) as browser:
        browser.request("POST", path, headers={"Content-Length": "101"})
        answer = browser.getresponse()
        assert (answer.status, b"url=/too-large/" in answer.read()) == (413, leads_on)
    server.trigger.pull_trigger(server.close)
    serving.join()
    server.task_dispatcher.shutdown()


def test_the_explanation_is_in_the_visitors_language(db, client):
    assert "100 MB 的上限" in client.get("/too-large/", headers={"Accept-Language": "zh-CN"}).text
