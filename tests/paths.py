from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# Outside data is kept beside the project. Tests that need it skip where it is absent.
SHARED = ROOT.parent / "shared"
CASES = SHARED / "cases"
# The worked cases that hold.
CASE_NAMES = (ROOT / ".ci" / "cases").read_text("utf-8").split()
