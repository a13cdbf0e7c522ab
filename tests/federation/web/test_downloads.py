import tracemalloc

import pytest

from federation.web.views import table_download


def test_a_csv_download_is_marked_for_excel_and_states_its_length():
    response = table_download([["id", "name"], ["01", "温柏川"]], "players", "csv")
    content = response.getvalue()
    assert content == "\ufeffid,name\r\n01,温柏川\r\n".encode()
    assert response["Content-Length"] == str(len(content))
    assert response["Content-Disposition"] == 'attachment; filename="players.csv"'


@pytest.mark.slow
def test_a_long_csv_download_is_never_held_whole():
    tracemalloc.start()
    try:
        response = table_download(([number, "温" * 1000] for number in range(5000)), "players", "csv")
        size = sum(map(len, response))
        _now, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert size > 15_000_000
    assert peak < size / 5
