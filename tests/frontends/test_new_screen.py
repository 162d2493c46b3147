"""A screen that no front end has heard of appears in all three."""

import io
import sys

import pytest
from playwright.sync_api import expect

from spades_cli.app.driver import Driver
from spades_cli.app.screen import Screen
from spades_cli.button import Button
from spades_cli.frontends.line_mode import run_lines
from spades_cli.frontends.terminal.printer import Printer
from spades_cli.frontends.web import address
from spades_cli.frontends.web.server import serving
from spades_cli.present.frame import Frame
from spades_cli.present.panels import Chart, Grid, Series, panel, prose, row
from tests.app.user import context
from tests.frontends.sitter import piloted, seated
from tests.web.browser import CHROMIUM, PHONE, chromium


class BagCounter(Screen):
    bags = 0

    def frame(self):
        tally = Grid([row("Bags so far", f"{self.bags} of 10")], figures=(1,))
        chart = Chart("Bags by hand", [Series([(0, 0), (1, self.bags)])], [(0, "0"), (10, "10")])
        buttons = [Button("another", "another")]
        return Frame("Bag counter", [panel(tally, chart)], prose("Any more?"), buttons)

    def answer(self, text):
        self.bags += 1
        self.reply("That is a bag.")


def test_in_line_mode(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.StringIO("another\n"))
    run_lines(Driver(BagCounter(context(line_mode=True))), Printer())
    out = capsys.readouterr().out
    said = "Bag counter", "0 of 10", "Bags by hand", "Any more? (another) >", "a bag.", "1 of 10"
    assert sorted(said, key=out.index) == list(said)


@piloted
async def test_at_the_full_screen_table():
    async with seated(BagCounter(context())) as you:
        assert all(each in you.screen() for each in ("Bag counter", "Bags by hand", "Any more?"))
        await you.click("another")
        assert all(each in you.screen() for each in ("1 of 10", "That is a bag."))


@pytest.mark.slow
@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
def test_on_the_page():
    with (
        address.listen(address.LOOPBACK, 0) as listener,
        serving(lambda key: lambda: Driver(BagCounter(context())), listener),
        chromium() as browser,
    ):
        page = browser.new_context(**PHONE).new_page()
        page.goto(f"{address.address_of(listener)}/key")
        expect(page.get_by_role("heading", name="Bag counter")).to_be_visible()
        expect(page.get_by_role("img", name="Bags by hand")).to_be_visible()
        page.get_by_role("button", name="Another").click()
        expect(page.get_by_role("cell", name="1 of 10")).to_be_visible()
        expect(page.get_by_role("alert")).to_have_text("That is a bag.")
        page.reload()
        expect(page.get_by_role("cell", name="1 of 10")).to_be_visible()
