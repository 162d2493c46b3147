"""Chromium, showing the page."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
expect.set_options(timeout=30_000)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic"])
        yield browser
        browser.close()


class Screen:
    def __init__(self, browser, link, device=PHONE, name=None, **options):
        self.page = browser.new_context(**device, **options).new_page()
        self.faults, self.fetched = [], []
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.on("request", lambda request: self.fetched.append(request.url))
        self.page.goto(link)
        if name:
            self.page.get_by_label("What shall we call you?").fill(name)
            self.page.keyboard.press("Enter")
            expect(self.page.locator("#form")).to_be_hidden()
        expect(self.page.locator("#hand > *").first).to_be_visible()

    def __call__(self, selector):
        return self.page.locator(selector)

    @property
    def awaited(self):
        return self.page.title().startswith("● Your turn")

    def cards(self, place="#hand"):
        return [each.get_attribute("aria-label") for each in self(f"{place} > *").all()]

    def tap(self, selector):
        """A move, at a person's pace. It waits until the table has taken it."""
        self.page.wait_for_timeout(360)
        self(selector).first.click()
        expect(self(selector).first.and_(self(":focus"))).to_have_count(0)

    def move(self):
        playable = self("#hand .playable")
        key = playable.first.get_attribute("data-key") if playable.count() else "3"
        self.tap(f'[data-key="{key}"]')

    def choose(self, item):
        self.page.get_by_role("button", name="Menu").click()
        self.page.get_by_role("button", name=item).click()


def play_until(screens, done):
    for _ in range(3000):
        if done():
            return
        for screen in screens:
            if screen.awaited and not (done() or screen("#sheet").is_visible()):
                screen.move()
        screens[0].page.wait_for_timeout(20)
    raise AssertionError("the table is stuck")
