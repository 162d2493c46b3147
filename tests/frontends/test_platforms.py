"""The terminal under the conditions of other people's machines, each of them simulated."""

import io
from itertools import combinations, product

import numpy as np
import pytest
import zxingcpp
from rich.color import Color, ColorSystem
from rich.console import Console

from spades_cli.frontends.table.look import BACK, DIM_FACE, FACE, GOLD, PALETTES
from spades_cli.frontends.terminal.qr_code import DrawnCode

LINK = "http://192.168.100.200:7777/w3bhismrxy3mc7i7f4vldhao"
WIDTH, HEIGHT, GAP = 7, 14, 1  # pixels of a cell, and of the gap below a character


@pytest.mark.parametrize("felt", PALETTES)
def test_in_256_colours_the_parts_of_the_table_can_be_told_apart(felt):
    p = PALETTES[felt]
    pairs = [
        *combinations([p.felt, p.shade, p.rail, p.room], 2),
        *combinations([p.felt, FACE, DIM_FACE, GOLD], 2),
        (p.room, BACK),
        *((ink, ground) for ink in (p.chalk, p.bright, p.red, p.accent) for ground in p[:2]),
    ]
    for pair in pairs:
        one, other = (Color.parse(each).downgrade(ColorSystem.EIGHT_BIT).number for each in pair)
        assert one != other, pair


def as_terminal_app_draws_it(lines):
    """Return the brightness of each pixel. A block character falls short of its cell's edges."""
    rows = []
    for line in lines:
        cells = []
        for text, style, _ in line:
            ink, ground = (each.get_truecolor().red for each in (style.color, style.bgcolor))
            for character in text:
                cells.append(cell := np.full((HEIGHT, WIDTH), ground, np.uint8))
                assert character in " ▄"
                cell[HEIGHT // 2 : -GAP] = ink if character == "▄" else ground
        rows.append(np.hstack(cells))
    return np.pad(np.vstack(rows), 20)


def as_a_camera_sees_it(pixels):
    """Blur it by a pixel each way."""
    shifts = product((-1, 0, 1), repeat=2)
    return np.mean([np.roll(pixels, shift, (0, 1)) for shift in shifts], 0).astype(np.uint8)


@pytest.mark.parametrize(("height", "has_blocks"), [(24, True), (50, False)])
def test_a_code_scans_in_spite_of_gaps_around_block_characters(monkeypatch, height, has_blocks):
    monkeypatch.setenv("TERM_PROGRAM", "Apple_Terminal")
    console = Console(file=io.StringIO(), color_system="256", width=80, height=height)
    lines = console.render_lines(DrawnCode(LINK), pad=False)
    assert len(lines) < height
    assert any("▄" in segment.text for line in lines for segment in line) == has_blocks
    assert zxingcpp.read_barcode(as_a_camera_sees_it(as_terminal_app_draws_it(lines))).text == LINK
