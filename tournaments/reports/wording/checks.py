from django.utils.translation import gettext_lazy as _

CONDITIONS = {
    "too_few_rated": _("%(rated)s of %(field)s players are rated; at least %(needed)s must be (art. 4)."),
    "too_few_rated.no_limit": _("%(rated)s of %(field)s players are rated; a field of this size has no minimum."),
    "too_few_units": _("Units taking part: %(units)s; at least %(needed)s are needed (art. 4)."),
    "too_few_units.besides_host": _("Units besides the host: %(units)s; at least %(needed)s are needed (art. 4)."),
    "unit_share": _("%(unit)s has %(players)s of %(field)s players; at most %(most)s may come from one unit (art. 4)."),
    "too_few_players": _("The field has %(field)s players; a title event needs at least %(needed)s (art. 6)."),
    "too_many_unrated": _("%(unrated)s of %(field)s players are unrated; a title event allows %(most)s (art. 6)."),
    "entrant_grade": _("Players below %(title)s on the first day: %(count)s (%(names)s). None may be (art. 6)."),
    "entrant_grade.met": _("Everyone is %(title)s or above on the first day (art. 6)."),
    "too_few_arbiters": _(
        "Arbiters of national grade or above, registered through %(day)s: %(found)s; %(needed)s are needed (art. 4)."
    ),
    "too_few_arbiters.other_grade": _(
        "Arbiters of the rulebook's grade or above, registered through %(day)s: %(found)s; %(needed)s are needed."
    ),
    "rules_not_approved": _("The rules of play are not the national ones, nor Asian ones approved for it (art. 4)."),
    "rules_not_approved.met": _("It is played under the national rules, or Asian ones approved for it (art. 4)."),
    "rapid_not_rated": _("A rapid event is rated only if its regulations said so before it began."),
    "rapid_not_rated.met": _("The regulations of this rapid event said that it is rated."),
    "not_announced": _("The category must be announced before %(first_day)s. Announced: %(announced)s (art. 6)."),
    "not_announced.met": _("The category was announced on %(announced)s, before the first day (art. 6)."),
    "not_sanctioned": _("The federation has not approved holding the event (art. 3)."),
    "not_sanctioned.met": _("The federation has approved holding the event (art. 3)."),
    "remedy.leave": _("The least change that fixes the field: take out %(fewer)s, say %(names)s."),
    "remedy.join": _(
        "The least change that fixes the field: add rated players, %(more)s, bringing no unit over %(most)s."
    ),
    "remedy.join_with_units": _(
        "The least change that fixes the field: add rated players, %(more)s, bringing no unit over %(most)s. New "
        "units among them: at least %(units)s."
    ),
    "remedy.swap": _(
        "The least change that fixes the field: take out %(fewer)s, say %(names)s, and add rated players, "
        "%(more)s, bringing no unit over %(most)s."
    ),
    "remedy.swap_with_units": _(
        "The least change that fixes the field: take out %(fewer)s, say %(names)s, and add rated players, "
        "%(more)s, bringing no unit over %(most)s. New units among them: at least %(units)s."
    ),
    "remedy.arbiters": _("To fix it: such arbiters, %(more)s more."),
    # Reports that earlier releases approved still hold these.
    "remedy.rated": _("To fix it: unrated players, %(fewer)s fewer; or rated players, %(more)s more."),
    "remedy.fewer_unrated": _("To fix it: unrated players, %(fewer)s fewer."),
    "remedy.units": _("To fix it: units, %(more)s more."),
    "remedy.unit_share": _("To fix it: %(fewer)s fewer from %(unit)s, or %(more)s more from other units."),
    "remedy.players": _("To fix it: players, %(more)s more."),
}

RESULTS = {
    "missing_name": _("The name is missing."),
    "name_too_long": _("A name or a unit has at most %(most)s characters."),
    "duplicate_player": _("This player is also in row %(other)s. Remove one, or give two namesakes their IDs."),
    "unreadable_result": _("“%(text)s” can't be read. Write the opponent's number, r or b, and the result."),
    "self_pairing": _("A player can't play against themselves."),
    "unknown_opponent": _("No player has the number %(opponent)s."),
    "results_disagree": _("The two sides disagree: %(own)s here, but %(theirs)s in row %(other)s (%(name)s)."),
    "missing_result": _("The game against %(name)s has no result yet."),
    "total_differs": _("The stated total is %(stated)s, but the results add up to %(counted)s."),
    "no_games": _("No game played over the board has been entered."),
    "two_games_in_round": _("Two games in one round. A Swiss or a single round robin allows one."),
    "crowded_round": _("Several games or opponents in one round. Check that this is what was played."),
    "rematch": _("This player has already met row %(other)s. Check the pairing."),
    "fewer_rounds": _("Results cover %(played)s of the %(announced)s rounds announced."),
    "ranks_computed": _("The report has no ranks, so they were worked out from the points and tie-breaks."),
    "no_champion": _("Nobody has rank 1, so nobody is protected as the champion."),
    "champion_not_top": _("Ranked first, but another player has more points."),
    "rank_against_points": _(
        "With %(points)s points, this player is not ranked below %(name)s (row %(other)s), who has %(theirs)s."
    ),
    "rank_against_points.team": _(
        "%(team)s is not ranked below %(other)s, which has more match points and game points."
    ),
    "round_robin_incomplete": _(
        "Pairs of rows with a game missing from the round robin: %(count)s (%(pairs)s). Add each game, or its forfeit."
    ),
    "matched_by_name": _("No unit was given, so this is taken to be the register's only player of this name."),
    "no_team": _("This player has no team, though others have."),
    "team_mates_paired": _("Both players are in the team %(team)s."),
    "board_shared": _("%(team)s has two players on board %(board)s. Mark one as a reserve."),
    "unequal_teams": _("The teams have from %(fewest)s to %(most)s players, reserves aside."),
    "team_ranks_computed": _("The report has no team ranks, so they were worked out from match and game points."),
}

PEOPLE = {
    "duplicate_report.open": _("Another open event has exactly the same games. Check that this is not a second copy."),
    "name_changed.open": _("The register has this player as %(old)s. An open event doesn't change that; staff can."),
    "unknown_player": _("Nobody in the register has this name. Choose the player, or propose a newcomer."),
    "unknown_player.id": _("The ID %(id)s is not in the register. Choose the player, or propose a newcomer."),
    "name_disagrees": _("The ID %(id)s belongs to %(name)s (%(unit)s). Choose the player, or record a change of name."),
    "ambiguous_player": _("Several players have this name and unit: %(players)s. Choose one, or give the ID."),
    "ambiguous_player.elsewhere": _(
        "A name alone is not enough, and the unit doesn't match: %(players)s. Choose one, or propose a newcomer."
    ),
    "newcomer": _("A newcomer, who joins the register on approval."),
    "newcomer.lookalikes": _("A newcomer, who joins the register on approval. Check that it is none of: %(players)s."),
    "newcomer_incomplete": _("A newcomer needs a sex and a unit."),
    "newcomer_exists": _(
        "The register has this name in this unit: %(players)s. Choose that player, or explain in the row's note."
    ),
    "newcomer_id": _("This can't be an ID. IDs are public, so never an ID card number: leave it empty."),
    "newcomer_id.taken": _("The ID %(id)s belongs to %(name)s. Leave a newcomer's ID empty."),
    "new_unit": _("The unit %(unit)s is not in the register, and is added on approval. Check its spelling."),
    "name_changed": _("Formerly %(old)s. The change goes into the remarks and, on approval, into the register."),
    "unit_changed": _("Moves from %(old)s to %(new)s. This goes into the remarks and, on approval, into the register."),
    "unit_changed.since": _("Played for %(new)s. The register keeps %(old)s, which is more recent."),
    "long_absence": _("This player has not been seen for %(years)s years or more. Check that it is not a namesake."),
}

FILING = {
    "not_finished": _("The event runs until %(day)s. Its report can be signed from that day."),
    "late_report": _("The report was due by %(deadline)s. Days late: %(days)s. It still belongs to its period."),
    "no_list": _("No rating list has been loaded, so everyone counts as unrated."),
    "before_first_list": _("The event began before the earliest list, %(list)s, so it is judged by that list."),
    "before_first_list.not_rated": _("The opening list %(list)s already covers these days, so no rating will change."),
    "list_published": _("The list %(list)s is already published. It changes only when it is revised."),
    "duplicate_report": _("The same pairings and results are already filed as %(code)s (%(name)s)."),
    "overlapping_events": _("Also played in %(code)s (%(name)s) on overlapping days: %(count)s (%(names)s)."),
    "code_taken": _("An event with the code %(code)s already exists. Choose another, or use --correct."),
    "unknown_arbiter": _("The arbiter %(id)s is not in the register."),
    "repeated_arbiter": _("The arbiter %(id)s is named twice, and counts once."),
}

EDITS = {
    "edit_conflict": _("Someone else has entered %(theirs)s here meanwhile."),
    "edit_refused.range": _("%(text)s is not between 1 and %(most)s."),
    "edit_refused.long": _("This has room for %(most)s characters."),
    "edit_refused.value": _("“%(text)s” can't go here."),
    "edit_refused.row_changed": _("Someone else has changed or removed row %(no)s (%(name)s) meanwhile."),
    "edit_refused.round_in_use": _("A later round has results. Clear it first."),
    "edit_refused.full": _("A report has at most %(most)s players."),
    "edit_refused.already_entered": _("%(name)s is already in the report."),
    "edit_refused.layout": _("Pairings are laid out once the players are entered, and before any result is."),
}

WORDINGS = CONDITIONS | RESULTS | PEOPLE | FILING | EDITS
