"""Chromium, showing the page to someone who uses it by touch or by keyboard."""

import shutil
import time
from contextlib import contextmanager
from math import dist

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


def phone(width, height):
    return {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}


PHONE, SIDEWAYS, NARROW = phone(360, 640), phone(750, 342), phone(320, 568)
LAPTOP = {"viewport": {"width": 1280, "height": 720}, "has_touch": True}
DOUBLE_TAP, SAME_SPOT, SETTLING = 0.47, 45, 0.37  # a little over the page's own limits
MOST_KEYS = 150
expect.set_options(timeout=30_000)

# The key that takes the focus nearer to an element, or null if it is there.
NEXT_KEY = """target => {
  const now = document.activeElement;
  if (target.contains(now)) return null;
  if (target.closest('[data-arrows]')?.contains(now)) return 'ArrowRight';
  const isEarlier = now.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_PRECEDING;
  return isEarlier ? 'Shift+Tab' : 'Tab';
}"""
# Whatever must be seen, but is off the screen or lies on something else that must be.
MISPLACED = """() => {
  const parts = '.plate, .open, .played, #needs, #hand, #answers, #prompt, #tools, #panels, header';
  const seen = [...document.querySelectorAll(parts)].filter((e) => e.offsetWidth * e.offsetHeight);
  const name = (each) => each.id || each.className || each.tagName;
  const faults = [];
  for (const [place, one] of seen.entries()) {
    const a = one.getBoundingClientRect();
    const beyond = Math.max(-a.left, -a.top, a.right - innerWidth, a.bottom - innerHeight);
    if (beyond > 1) faults.push(name(one));
    for (const other of seen.slice(place + 1)) {
      const b = other.getBoundingClientRect();
      const wide = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const high = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (wide > 2 && high > 2) faults.push(`${name(one)} on ${name(other)}`);
    }
  }
  const scrolls = [document.documentElement, ...document.querySelectorAll('#panels, #sheet-body')];
  return [...faults, ...scrolls.filter((e) => e.scrollWidth > e.clientWidth + 1).map(name)];
}"""


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic"])
        yield browser
        browser.close()


class Screen:
    def __init__(self, browser, link, device=PHONE, name=None, by_keys=False, **options):
        self.page = browser.new_context(**device, **options).new_page()
        self.by_keys, self.faults, self.fetched = by_keys, [], []
        self._last_tap, self._last_move = (0, (0, 0)), 0
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.on("request", lambda request: self.fetched.append(request.url))
        self.page.goto(link)
        expect(self("header")).to_be_visible()
        if name:
            self.write("What shall we call you?", name)
            expect(self("#felt")).to_be_visible()

    def __call__(self, selector):
        return self.page.locator(selector)

    @property
    def awaited(self):
        return self.page.title().startswith("● Your turn")

    def cards(self, place="#hand >"):
        return self(f"{place} [aria-label]").evaluate_all(
            "all => all.map((each) => each.ariaLabel)"
        )

    def trick(self):
        return self.cards(".played")

    def _pause_until(self, moment):
        self.page.wait_for_timeout(1000 * max(0, moment - time.monotonic()))

    def _reach(self, target):
        """Take the focus to the element, with the keys alone."""
        for _ in range(MOST_KEYS):
            if not (key := target.evaluate(NEXT_KEY)):
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"No key reaches {target}")

    def press(self, selector):
        """Tap it or key it, at a person's pace, and wait until the program has answered."""
        target = self(f"{'#sheet ' if self('#sheet').is_visible() else ''}{selector}").first
        expect(target).to_be_visible()
        if target.evaluate("each => Boolean(each.closest('#hand, #answers'))"):
            self._pause_until(self._last_move + SETTLING)
            self._last_move = time.monotonic()
        if self.by_keys:
            self._reach(target)
            self.page.keyboard.press("Enter")
        else:
            target.scroll_into_view_if_needed()
            box, (then, where) = target.bounding_box(), self._last_tap
            near = {"x": box["width"] / 2, "y": min(box["height"] / 2, 20)}
            spot = box["x"] + near["x"], box["y"] + near["y"]
            self._pause_until(then + DOUBLE_TAP * (dist(spot, where) < SAME_SPOT))
            target.tap(position=near)
            self._last_tap = time.monotonic(), spot
        self._last_move = time.monotonic() if self._last_move > time.monotonic() - 1 else 0
        expect(self("[data-asked]")).to_have_count(0)

    def say(self, *lines):
        for words in lines:
            self.press(f'[data-words="{words}"]:visible')

    def write(self, label, text):
        field = self.page.get_by_role("textbox", name=label)
        self._reach(field) if self.by_keys else field.tap()
        self.page.keyboard.insert_text(text)
        self.page.keyboard.press("Enter")
        expect(self("[data-asked]")).to_have_count(0)

    def move(self):
        self.press('#hand .playable, #answers [data-words="3"]')

    def choose(self, words):
        """Choose from the menu."""
        self.press("#open-menu")
        self.say(words)

    def close_sheet(self):
        expect(self("#sheet")).to_be_visible()
        self.page.keyboard.press("Escape") if self.by_keys else self.press("#sheet-close")

    def shows(self, text, where="#panels"):
        expect(self(where)).to_contain_text(text)

    def check(self):
        """Check that everything is in its place and, by axe, that the page is accessible."""
        self.page.evaluate("Promise.allSettled(document.getAnimations().map((a) => a.finished))")
        assert not (misplaced := self.page.evaluate(MISPLACED)), misplaced
        if not self.by_keys:  # which sees the same pages
            found = Axe().run(self.page)
            assert not found.violations_count, found.generate_report()
        assert self.faults == []


def play_until(screens, done):
    for _ in range(3000):
        if done():
            return
        for screen in screens:
            if screen.awaited and not (done() or screen("#sheet").is_visible()):
                screen.move()
        screens[0].page.wait_for_timeout(20)
    raise AssertionError("the table is stuck")
