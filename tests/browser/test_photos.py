import pytest
from playwright.sync_api import expect

from federation.core import uploads
from tests.browser.conftest import PHONE
from tests.pictures import HEIC, is_clean_and_upright, photo
from tournaments.competitions.models import SignupRequest

pytestmark = pytest.mark.browser


def choose(page, name, data):
    page.locator("[name=file]").set_input_files({"name": name, "mimeType": "image/jpeg", "buffer": data})


def send(page):
    page.get_by_role("button", name="提交认证").click()


@pytest.mark.smoke
def test_the_browser_shrinks_a_photo_and_leaves_the_rest_to_the_server(club, visit):
    page, large = visit(club.account("E"), "/open/join/", PHONE), photo(size=(4000, 2000))
    for data, message in ((HEIC, "请上传它的截图"), (large[: len(large) // 2], "已损坏或不完整")):
        choose(page, "IMG_1.jpeg", data)
        send(page)
        expect(page.get_by_text(message)).to_be_visible()
    choose(page, "IMG_1.jpeg", large)
    expect(page.locator("[name=file]")).to_have_value("C:\\fakepath\\IMG_1.jpg")
    sent = page.locator("[name=file]").evaluate("async f => [...new Uint8Array(await f.files[0].arrayBuffer())]")
    assert is_clean_and_upright(bytes(sent), (1118, 2236))
    send(page)
    page.locator("summary", has_text="撤回").click()
    page.get_by_role("button", name="撤回").click()

    page.add_init_script("delete window.DataTransfer")  # Safari had none before iOS 14.5.
    page.goto("/open/join/")
    choose(page, "IMG_2.jpeg", large)
    send(page)
    expect(page.locator("summary", has_text="撤回")).to_be_visible()
    assert is_clean_and_upright(uploads.content(SignupRequest.objects.get(state="waiting").file), (1118, 2236))
