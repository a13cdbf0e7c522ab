"""A preview makes a change, reads what the published lists would become, and rolls it back."""

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import replace

from django.db.models import Max

from federation.core.progress import Progress, share
from federation.register.models import Player
from federation.rulebook.edits import Edit, edited
from federation.rulebook.models import RULES_JSON, RulebookVersion
from federation.rulebook.rules import Rulebook
from ratings.national import queries
from ratings.national.closing.computation import amend_imported, work_out
from ratings.national.closing.digests import digest
from ratings.national.closing.inputs import Sources, Unsaved
from ratings.national.closing.patching import Moved, patch_for
from ratings.national.engine.listing import Identity, ListRow
from ratings.national.models import ListEntry, Result, Revision


def inputs_checksum() -> str:
    """The result changes with any published list, with any input of one but a player's sex, and with any new
    rulebook."""
    lists = list(queries.current_revisions())
    rulebooks = RulebookVersion.objects.count()
    if not lists:
        return digest(rulebooks)
    sources = Sources(lists[0].period, lists[-1].period)
    pins = [sources.inputs(revision.period, revision).digest for revision in lists]
    return digest([sources.opening_pins, pins, rulebooks])


class ListsPreview:
    """It is made before the change. Call `capture` inside its transaction, and `replay` after the rollback."""

    def __init__(self) -> None:
        self.lists = list(queries.current_revisions())
        self.last_result = Result.objects.aggregate(last=Max("pk"))["last"] or 0
        self.last_player = Player.objects.aggregate(last=Max("pk"))["last"] or 0
        self.outdated: set[Revision] = set()
        self.tried_rules: Rulebook | None = None

    def capture(self, changed_players: Iterable[int]) -> None:
        if not self.lists:
            return
        self.sources = Sources(self.lists[0].period, self.lists[-1].period)
        for opening, revision in zip([None, *self.lists], self.lists, strict=False):
            if not self.sources.agree_with(revision, opening):
                self.outdated.add(revision)
        players = Player.objects.filter(pk__gt=self.last_player) | Player.objects.filter(pk__in=changed_players)
        people = {p.pk: Identity(p.public_id, p.name, p.sex, p.unit.name, "") for p in players.select_related("unit")}
        entries = ListEntry.objects.filter(revision__in=self.lists, player__in=people)
        resexed = {on for on, key, sex in entries.values_list("revision", "player", "sex") if sex != people[key].sex}
        self.outdated.update(revision for revision in self.lists if revision.pk in resexed)
        results = {result.pk: result.event for result in Result.objects.filter(pk__gt=self.last_result)}
        self.unsaved = Unsaved(results, people)

    def include(self, revisions: Iterable[Revision]) -> None:
        """It adds the lists that were awaiting a revision before the change."""
        self.outdated.update(revision for revision in revisions if revision in self.lists)

    def is_after_the_last_list(self, name: str) -> bool:
        """It covers those that were worked out here: no rulebook reaches the imported one."""
        return all(revision.list_name < name for revision in self.lists[1:])

    def try_on_last_list(self, edit: Edit) -> None:
        """It is for an edit that reaches no published list. It alone is tried, without the others that are
        scheduled."""
        if self.lists:
            rulebook = self.lists[-1].rulebook
            data = RULES_JSON.dump_python(edited(rulebook.rules, edit), mode="json")
            self.put_last_list_under(RulebookVersion(number=rulebook.number, data=data))

    def put_last_list_under(self, rulebook: RulebookVersion) -> None:
        """Of an imported list, only the floors can move anything."""
        self.outdated = set(self.lists[-1:])
        if self.lists:
            self.tried_rules = rulebook.rules
            self.sources.rulebooks = [RulebookVersion(number=rulebook.number, data=rulebook.data)]

    def replay(self, progress: Progress) -> Iterator[tuple[Revision, Sequence[ListRow], Set[int] | None]]:
        """It returns each list from the first that is outdated, with its rows as `revision_listeners` get them."""
        first = min(map(self.lists.index, self.outdated), default=len(self.lists))
        moved: Moved = {}
        standings = None  # all of them, once a list has been worked out whole
        for index, published in enumerate(self.lists[first:], first):
            step = share(progress, index - first, 1, len(self.lists) - first)
            if index == 0:
                rows = amend_imported(published, self.sources, self.unsaved, self.tried_rules).rows
            else:
                opening = self.lists[index - 1]
                inputs = replace(self.sources.inputs(published.period, opening), unsaved=self.unsaved)
                if standings is None:
                    if patch := patch_for(published, inputs, moved):
                        moved = patch.moved
                        yield published, patch.content.rows, patch.players
                        continue
                    standings = {**queries.standings(opening), **moved}
                rows = work_out(published.period, inputs, standings, published, step).rows
            standings = {row.player_id: row.standing for row in rows}
            yield published, rows, None
            del rows  # one list is in memory at a time
