"""One invented event in several layouts, and ways to look at a reading."""

from federation.core.tables.wording import WORDINGS as TABLE_WORDINGS
from tournaments.checks.consistency import check_consistency
from tournaments.crosstable.games import tally
from tournaments.formats.reading import Options, read_report
from tournaments.reports.wording.files import WORDINGS as REPORT_WORDINGS

WORDINGS = REPORT_WORDINGS | TABLE_WORDINGS

CROSSTABLE = """\
No,ID,Name,Unit,Rank,R1,R2,R3
1,00045,孟岚,广东,1,4r1,2r=,3b1
2,00056,祝帆,上海,2,3r=,1b=,4r1
3,00108,施柏,北京,4,2b=,4b0,1r0
4,00110,岳恩,河北,3,1b0,3r1,2b0
"""
GAMES = """\
round,red,red_unit,black,black_unit,result
1,孟岚,广东,岳恩,河北,1-0
1,祝帆,上海,施柏,北京,1/2-1/2
2,孟岚,广东,祝帆,上海,1/2-1/2
2,岳恩,河北,施柏,北京,1-0
3,祝帆,上海,岳恩,河北,1-0
3,施柏,北京,孟岚,广东,0-1
"""
POINTS = """\
序号,单位,姓名,第1轮,,第2轮,,第3轮,,总分
,,,对手,积分,对手,积分,对手,积分,
1,广东,孟岚,4,2,2,1,3,2,5
2,上海,祝帆,3,1,1,1,4,2,4
3,北京,施柏,2,1,4,0,1,0,1
4,河北,岳恩,1,0,3,2,2,0,2
"""
RUNNING = """\
序号,单位,姓名,第1轮,,第2轮,,第3轮,,总分
,,,对手,积分,对手,积分,对手,积分,
1,广东,孟岚,4,2,2,3,3,5,5
2,上海,祝帆,3,1,1,2,4,4,4
3,北京,施柏,2,1,4,1,1,1,1
4,河北,岳恩,1,0,3,2,2,2,2
"""
GRID = """\
序号,单位,姓名,1,2,3,4,积分
1,广东,孟岚,*,1,2,2,5
2,上海,祝帆,1,*,1,2,4
3,北京,施柏,0,1,*,0,1
4,河北,岳恩,0,0,2,*,2
"""
LAYOUTS = {
    "crosstable": CROSSTABLE,
    "game-list": GAMES,
    "round-points": POINTS,
    "running-totals": RUNNING,
    "round-robin-grid": GRID,
}
TALLIES = {"孟岚": (2, 1, 0), "祝帆": (1, 2, 0), "施柏": (0, 1, 2), "岳恩": (1, 0, 2)}


def rows_of(text):
    return [[int(c) if c.isdigit() and c == str(int(c)) else c for c in line.split(",")] for line in text.splitlines()]


def read(content, **answers):
    reading = read_report(content.encode() if isinstance(content, str) else content, Options(answers=answers))
    assert all(finding.key in WORDINGS for finding in reading.findings)
    return reading


def faults(content, **answers):
    """The key and cell of each error and warning, the draft's own included."""
    reading = read(content, **answers)
    findings = [*reading.findings, *(check_consistency(reading.draft) if reading.draft else ())]
    return [(finding.key, finding.place.cell) for finding in findings if finding.severity != "note"]


def sound(content, **answers):
    assert faults(content, **answers) == []
    return read(content, **answers).draft


def tallies(content, **answers):
    return {row.name: tally(row) for row in sound(content, **answers).rows}


def cells(content, **answers):
    return {row.name: row.cells for row in read(content, **answers).draft.rows}
