"""The seventh round of a large Swiss, by Dengji and by py4swiss (FIDE's Dutch system)."""

import random
import subprocess
import sys
from dataclasses import replace
from datetime import date

from tests.benchmark.province.targets import Targets
from tests.benchmark.report import say, timed
from tournaments.crosstable.draft import Draft, Row, Scoring
from tournaments.formats.trf_writer import TrfHeader, write_trf
from tournaments.pairing.records import contenders
from tournaments.pairing.swiss import pair_swiss

PEER_SECONDS = 60  # it is stopped after these
OPPOSITE = {"1": "0", "0": "1", "=": "="}


def run(folder, size):
    say("Pairing")
    rng, draft = (
        random.Random(7),
        Draft(tuple(Row(no, f"P{no}", rank=no) for no in range(1, size + 1)), scoring=Scoring.ONE),
    )
    for round in range(1, 7):
        cells = {}
        for red, black in pair_swiss(contenders(draft), round):
            result = rng.choice("1110=" if red < black else "1000=")
            cells |= {red: f"{black}r{result}", black: f"{red}b{OPPOSITE[result]}"}
        rows = tuple(replace(each, cells=(*each.cells, cells[each.no])) for each in draft.rows)
        draft = replace(draft, rows=rows, rounds=round)
    with timed() as ours:
        assert len(pair_swiss(contenders(draft), 7)) == size // 2

    header = TrfHeader("", "", date(2024, 5, 1), date(2024, 5, 7), "")
    players = [line for line in write_trf(draft, header).splitlines() if line.startswith(b"001")]
    (folder / "field.trf").write_bytes(b"\n".join([*players, b"XXR 9", b"XXC white1", b""]))
    command = [sys.executable, "-c", "from py4swiss.main import main; main()", "-t", "field.trf"]
    with timed() as peer:
        try:
            subprocess.run(command, cwd=folder, check=True, timeout=PEER_SECONDS)
            theirs = None
        except subprocess.TimeoutExpired:
            theirs = f"stopped after {PEER_SECONDS} s"
    figure = f"{ours.seconds:.2f} s; py4swiss {theirs or f'{peer.seconds:.1f} s'}"
    targets = Targets()
    target, is_met = f"{targets.scaled(3):.1f} s, and faster", ours.seconds < min(targets.scaled(3), peer.seconds)
    targets.row(f"pairing the 7th round of {size:,} players", figure, target, is_met)
