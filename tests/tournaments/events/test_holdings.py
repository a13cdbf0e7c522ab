from tournaments.events import holdings
from tournaments.events.holdings import Holding


def test_a_rename_is_neither_a_gain_nor_a_loss(monkeypatch):
    held = [Holding("points", "1", "闻峻恒", "open", "110"), Holding("points", "2", "温柏川", "open", "65")]
    monkeypatch.setattr(holdings.holding_sources, "all", lambda: [lambda event, players: held])
    lost = held[1]

    def change():
        held[:] = [held[0]._replace(name="错字名")]

    assert holdings.gained_and_lost(None, set(), change) == ([], [lost])
