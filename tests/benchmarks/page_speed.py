"""The part of `make bench` that times the page, in Chromium at a phone's size."""

import time

from spades_cli.store.settings import save_setting
from tests.web.browser import PHONE, Screen, chromium
from tests.web.table import Tables

START_UPS, CARDS = 10, 39
# The time from a tap until the browser has painted the program's answer to it.
TAP = """async (selector) => {
  const began = performance.now();
  document.querySelector(selector).click();
  await new Promise((resolve) => {
    const look = () => document.querySelector('[data-asked]') || resolve();
    const changes = { attributes: true, childList: true, subtree: true };
    new MutationObserver(look).observe(document.body, changes);
  });
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - began;
}"""
OWN_MOVE = '#hand .playable, #answers :is([data-words="3"], [data-words="look"], .main)'


def start_ups():
    """Seconds from the command until home is drawn, in a browser that is running already."""
    with chromium() as browser:
        for _ in range(START_UPS):
            page, began = browser.new_context(**PHONE).new_page(), time.perf_counter()
            with Tables() as tables:
                page.goto(tables.web("--port", 0).link, wait_until="commit")
                page.wait_for_function("() => document.querySelector('body.home #panels button')")
                yield time.perf_counter() - began
            page.context.close()


def taps():
    """Milliseconds for each move, and for a tap on Hint just after it, while three experts play at
    full speed and the coach judges the moves. That tap comes out of turn, and is refused."""
    save_setting("pace", "instant")
    with chromium() as browser, Tables() as tables:
        host = tables.open("--seed", 3, "--level", "expert", command=("play", "--browser"))
        page = Screen(browser, host.link).page
        for _ in range(CARDS):
            page.wait_for_selector(OWN_MOVE)
            page.wait_for_timeout(700)
            yield page.evaluate(TAP, OWN_MOVE)
            if page.query_selector('[data-words="hint"]') and not page.query_selector(OWN_MOVE):
                yield page.evaluate(TAP, '[data-words="hint"]')
