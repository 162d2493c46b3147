"""One whole hand in WebKit, which is Safari's engine, and one in Firefox."""

import os
import shutil
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from spades_cli.store.settings import save_setting
from tests.support import eventually

pytestmark = pytest.mark.slow
NEXT_TAP = '#hand .playable, #answers:not(.arriving) [data-words="3"]'


def needs(*programs):
    if not all(map(shutil.which, programs)):
        assert not os.environ.get("SPADES_NEEDS_BROWSERS"), f"{programs} must be installed"
        pytest.skip(f"needs {' and '.join(programs)}")


def webkit(running, link, tmp_path):
    needs("WebKitWebDriver", "Xvfb")
    from selenium import webdriver
    from selenium.webdriver.webkitgtk.service import Service

    xvfb = subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE)
    running.enter_context(xvfb), running.callback(xvfb.terminate)
    env = os.environ | {"DISPLAY": f":{int(xvfb.stdout.readline())}", "HOME": str(tmp_path)}
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    driver = webdriver.WebKitGTK(options, Service(shutil.which("WebKitWebDriver"), env=env))
    running.callback(driver.quit)
    driver.get(link)
    return driver


def firefox(running, link, tmp_path):
    needs("firefox-esr")
    from marionette_driver.marionette import Marionette

    offline = {
        "network.proxy.type": 1,
        "network.proxy.ssl": "127.0.0.1",
        "network.proxy.ssl_port": 9,
    }
    log = str(tmp_path / "gecko.log")
    driver = Marionette(
        bin=shutil.which("firefox-esr"), headless=True, gecko_log=log, prefs=offline
    )
    running.callback(driver.cleanup)
    driver.start_session()
    driver.navigate(link)
    return driver


@pytest.mark.parametrize("start", [webkit, firefox])
def test_a_whole_hand(tables, log, tmp_path, start):
    for key, value in (("level", "easy"), ("partner", "easy"), ("teach", "off")):
        save_setting(key, value)
    link = tables.open("--seed", 4, command=("play", "--browser")).link
    with ExitStack() as running:
        driver = start(running, link, tmp_path)

        def found(selector):
            return driver.execute_script(f"return document.querySelectorAll({selector!r}).length")

        def first(selector):
            return driver.find_element("css selector", selector)

        for _ in range(14):
            eventually(lambda: found(NEXT_TAP))
            seq = log.timeline(1).seq
            time.sleep(0.4)  # A quicker tap would be taken for a bounce.
            first(NEXT_TAP).click()
            eventually(lambda seq=seq: log.timeline(1).seq > seq and not found("[data-asked]"))
        time.sleep(0.4)
        eventually(lambda: found('#answers:not(.arriving) [data-words="next hand"]'))
        score = log.timeline(1).match.standing.score
        assert f"now {score[0]}," in first("#panels").text
        assert found(".played") == 4
        first('[data-words="next hand"]').click()
        eventually(lambda: found("#hand > *") == 13)
        driver.execute_script("history.back()")
        eventually(lambda: found("body.home"))
