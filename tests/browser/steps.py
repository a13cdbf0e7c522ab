from playwright.sync_api import expect

from tournaments.events.queries import latest_report


def saved(page):
    expect(page.locator("#status")).to_have_text("已保存", timeout=15_000)


def add_player(page, query, count):
    page.keyboard.type(query)
    page.keyboard.press("Enter")
    expect(page.locator("#grid tbody tr")).to_have_count(count)


def type_in(page, row, field, text):
    page.locator(f"#cell-{row}-{field}").fill(text)
    page.keyboard.press("Enter")


def paste(page, selector, text):
    page.locator(selector).focus()
    page.evaluate(
        """text => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            const event = new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true});
            document.activeElement.dispatchEvent(event);
        }""",
        text,
    )


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def cells(event):
    return ["|".join(row.cells) for row in latest_report(event).draft.rows]
