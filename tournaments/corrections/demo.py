"""A revised list, a mistake that awaits its correction, and a likely duplicate."""


def load() -> None:
    pass
