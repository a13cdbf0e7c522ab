"""An invented federation, from a seed."""

import csv
import random
from datetime import date, timedelta
from itertools import accumulate

from ratings.national.engine.records import EventResult, System
from tournaments.crosstable.berger import berger

PLAYERS, GAMES = 700_000, 2_000_000
SMALLEST = 0.002  # the scale that still fills the largest event
ACTIVE, DORMANT, NEWCOMERS, WOMEN = 0.7, 0.04, 0.01, 0.15
# Both in order of frequency, so that namesakes are as common as in life.
SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许邓韩冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖"
    "石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严莫孔向常汤康单解仇区查"
)
GIVEN = (
    "伟华明文军国平志建玉海春林强东荣永小金杰宇晓红云德成峰勇庆光天俊浩新家子佳嘉泽思梓雨涵轩博睿晨阳昊铭航凯鑫鹏飞龙辉斌波刚健"
    "亮磊超涛毅诚达安康宁远帆川岳松柏楷谦韬砚屹铮舟钧弈恒辰若雪岚清棠采溪晴芳丽敏静秀英慧婷琳颖欣怡悦萱瑶琪妍彤丹萍兰梅洁玲"
)
TITLES = {"": 600, **{f"grade-{n}": 24 for n in range(1, 17)}, "association-master": 12, "master": 3, "grandmaster": 1}
SYSTEMS = {System.SWISS: 50, System.ROUND_ROBIN: 20, System.TEAM: 15, System.KNOCKOUT: 15}


def falling(items):
    return list(accumulate(1 / (rank + 5) for rank in range(len(items))))


class Workload:
    def __init__(self, scale, units):
        self.random = random.Random(2024)
        self.units, self.size, self.games = units, round(PLAYERS * scale), round(GAMES * scale)
        self._weights = [falling(each) for each in (SURNAMES, GIVEN, units)]
        self.people = []  # ID, name, sex, unit and strength

    def name(self):
        surnames, given, _units = self._weights
        length = 1 if self.random.random() < 0.15 else 2
        draw = self.random.choices
        return "".join(draw(SURNAMES, cum_weights=surnames) + draw(GIVEN, cum_weights=given, k=length))

    def write_players(self, path, count, opening=None):
        """Rated players if there is an `opening` list, and otherwise newcomers."""
        rng = self.random
        with path.open("w", encoding="utf-8", newline="") as file:
            out = csv.writer(file)
            out.writerow(
                ["id", "name", "sex", "unit", "birth_date", "title", "rating", "events", "games", "last_played"]
            )
            for title in rng.choices(list(TITLES), list(TITLES.values()), k=count):
                sex = "F" if rng.random() < WOMEN else "M"
                (unit,) = rng.choices(self.units, cum_weights=self._weights[2])
                strength = round(rng.gauss(2400 if sex == "M" else 2220, 90))
                self.people.append((f"{len(self.people) + 1:07}", self.name(), sex, unit, strength))
                row = [*self.people[-1][:4], date(1960, 1, 1) + timedelta(rng.randrange(20_000)), title]
                if opening:
                    events = rng.randrange(1, 12)
                    row += [strength, events, 9 * events, opening.last_day - timedelta(rng.randrange(700))]
                out.writerow(row)

    def events(self, period, keys, registered):
        """A period's events among the first `registered` people, whose keys are `keys`. The first few never play."""
        rng = self.random
        pool = rng.sample(range(round(self.size * DORMANT), self.size), round(self.size * ACTIVE))
        pool += range(self.size, registered)
        left, number = self.games, 0
        while left > 0:
            (system,) = rng.choices(list(SYSTEMS), list(SYSTEMS.values()))
            games, points = [], {}
            for number_of_round, red, black in self._pairings(system, pool):
                luck = rng.gauss(self.people[red][4] - self.people[black][4], 280)
                score = 2 if luck > 110 else 0 if luck < -110 else 1
                games.append((keys[red], keys[black], score, number_of_round, True))
                points[red], points[black] = points.get(red, 0) + score, points.get(black, 0) + 2 - score
            last_day = period.first_day + timedelta(rng.randrange(7, 180))
            number, left = number + 1, left - len(games)
            champion = frozenset([keys[max(points, key=points.get)]])
            yield EventResult(
                f"{period}-{number:05}", last_day - timedelta(6), last_day, system, tuple(games), champion
            )

    def _pairings(self, system, pool):
        rng = self.random
        if system is System.ROUND_ROBIN:
            field = rng.sample(pool, rng.choice([10, 12, 14, 16]))
            rounds = berger(len(field)) * rng.choice([1, 1, 1, 2])
            return [(n, field[a - 1], field[b - 1]) for n, pairs in enumerate(rounds, 1) for a, b in pairs]
        if system is System.KNOCKOUT:
            field = rng.sample(pool, rng.choice([16, 32, 64]))
            halves = [len(field) >> n for n in range(1, len(field).bit_length())]
            pairs = [(n, field[i], field[half + i]) for n, half in enumerate(halves, 1) for i in range(half)]
            return [game for n, a, b in pairs for game in ((n, a, b), (n, b, a))]
        half = 4 * rng.randrange(3, 11) if system is System.TEAM else rng.randrange(16, 101)
        field, step = rng.sample(pool, 2 * half), 4 if system is System.TEAM else 1
        rounds = range(1, min(rng.choice([7, 9, 11]), half // step) + 1)
        pairs = [(n, field[i], field[half + (i + n * step) % half]) for n in rounds for i in range(half)]
        return [(n, a, b) if n % 2 else (n, b, a) for n, a, b in pairs]

    def write_report(self, path, people, rounds, *, ids=True, first_result="1"):
        """A Swiss crosstable in the product's own layout, for an even number of people."""
        half, rng = len(people) // 2, random.Random(len(people))
        cells = [[] for _person in people]
        for number in range(rounds):
            for red in range(half):
                black = half + (red + number) % half
                result = rng.choice("10=") if red or number else first_result
                cells[red].append(f"{black + 1}r{result}")
                cells[black].append(f"{red + 1}b{ {'1': '0', '0': '1', '=': '='}[result] }")
        with path.open("w", encoding="utf-8", newline="") as file:
            out = csv.writer(file)
            out.writerow(["No", "ID", "Name", "Unit", *(f"R{n + 1}" for n in range(rounds))])
            for no, (public_id, name, _sex, unit, _strength) in enumerate(people, 1):
                out.writerow([no, public_id if ids else "", name, unit, *cells[no - 1]])
