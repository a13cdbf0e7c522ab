"""Takes the pictures of the guides and the README from the demo. Its argument may name a data folder to use again."""

import io
import os
import shutil
import sys
import tempfile

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.benchmark import servers
from tests.paths import ROOT

FOLDER = ROOT / "docs/guides/images"
DESK, PHONE = {"width": 1180, "height": 720}, {"width": 390, "height": 720}
IN_PLAY, OPEN = "南京市少儿象棋公开赛", "金陵棋社新苗杯"
PASSWORD = "dengji-demo"


def picture(page):
    page.evaluate("document.querySelectorAll('.flash[role=note]').forEach((banner) => banner.remove())")
    return Image.open(io.BytesIO(page.screenshot()))


def save(name, *pictures):
    gap = 12
    whole = Image.new("RGB", (sum(each.width + gap for each in pictures) - gap, pictures[0].height), "white")
    for index, each in enumerate(pictures):
        whole.paste(each, (index * (each.width + gap), 0))
    whole.quantize(256, dither=Image.Dither.NONE).save(FOLDER / f"{name}.png", optimize=True)


def follow(page, *names):
    for name in names:
        page.get_by_role("main").get_by_role("link", name=name).first.click()
        page.wait_for_load_state()


def take(visit):
    parent = visit(PHONE)
    follow(parent, OPEN)
    competition = picture(parent)
    follow(parent, "立即报名")
    form = picture(parent)
    parent.goto("/")
    follow(parent, IN_PLAY, "U9组")
    parent.locator(".boards a").nth(12).click()
    parent.wait_for_url("**/live/entries/*/")
    save("parent", competition, form, picture(parent))

    staff = visit(DESK, "admin")
    save("inbox", picture(staff))
    follow(staff, "审核")
    save("review", picture(staff))
    staff.goto("/desk/competitions/new/")
    save("new-competition", picture(staff))
    staff.goto(f"/desk/competitions/?q={IN_PLAY}")
    follow(staff, IN_PLAY, "赛场总控")
    save("control-room", picture(staff))


def main():
    FOLDER.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as scratch,
        sync_playwright() as playwright,
        servers.serve("--demo", DENGJI_HOME=sys.argv[1] if sys.argv[1:] else scratch) as (port, _memory),
    ):
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), env=os.environ | {"LANGUAGE": "zh_CN"}
        )

        def visit(viewport, username=""):
            page = browser.new_context(
                base_url=f"http://127.0.0.1:{port}", locale="zh-CN", viewport=viewport
            ).new_page()
            page.goto("/accounts/login/", timeout=300_000)  # It waits until the demo is loaded.
            if not username:
                page.goto("/")
                return page
            page.get_by_label("用户名").fill(username)
            page.get_by_label("密码").fill(PASSWORD)
            page.get_by_role("button", name="登录").click()
            page.wait_for_url("**/desk/")
            return page

        take(visit)


if __name__ == "__main__":
    main()
