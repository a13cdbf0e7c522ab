from django.utils.translation import gettext_lazy as _

WORDINGS = {
    "unknown_layout": _("The file holds no table of results. Compare it with the template, or copy the results there."),
    "unknown_layout.header": _(
        "No known header was found; the first wide row reads “%(text)s”. A crosstable needs the headings Name and "
        "R1, R2… (姓名, 第1轮…), and a game list needs Round, Red, Black and Result (轮次, 红方, 黑方, 结果)."
    ),
    "no_players": _("The file has a header but no players. Fill in the results and save it again."),
    "too_many_players": _("The file has more than %(limit)s players. Report each group as an event of its own."),
    "too_many_players.rows": _(
        "The file has more rows than %(players)s players could fill in %(rounds)s rounds. Keep one event in it."
    ),
    "too_many_rounds": _("This makes %(round)s rounds, and a report holds at most %(limit)s. Check the rounds."),
    "too_many_problems": _("Reading stopped after %(limit)s problems. Fix these, and upload the file again."),
    "ambiguous_sheet": _("The file holds more than one table of results. Which is to be read? %(choices)s"),
    "ambiguous_column": _("Several columns have headings that mean the same. Which is to be read? %(choices)s"),
    "ambiguous_scoring": _("How many points were a win, a draw and a loss worth? The results don't show. %(choices)s"),
    "ambiguous_points": _("Are the points each round's own, or running totals? %(choices)s"),
    "ambiguous_signs": _("Do + and -, as in “%(text)s”, mark games that were played, or forfeits? %(choices)s"),
    "ambiguous_winner": _("The results can be read in two ways. Who won in “%(row)s”? %(choices)s"),
    "black_stands_first": _(
        "The second side's column stands on the left, so the results can be read in two ways. "
        "Who won in “%(row)s”? %(choices)s"
    ),
    "several_groups": _("The file holds several groups, and each is an event of its own. Which is this? %(choices)s"),
    "nameless_row": _("A player's name is missing in the row “%(text)s”. Add the name, or delete the row."),
    "missing_number": _("%(text)s has no number. Give every player one."),
    "repeated_number": _(
        "The number %(number)s is also at %(other)s. Give each player their own, and keep one group in a sheet."
    ),
    "missing_round": _("There is no column for round %(round)s. Add it, or check its heading."),
    "missing_round.game": _("This game has no round. Enter its number."),
    "missing_round.games": _(
        "These games have no round. Add a Round column (轮次), or a heading such as 第1轮 above each round's games."
    ),
    "missing_result_column": _("The games have no column of results. Head it Result (结果)."),
    "missing_opponents": _("Round %(round)s has points but no opponents. Fill in the opponents' numbers."),
    "unknown_column": _("“%(text)s” looks like a game, but its column is no round. Head it like R5 or 第5轮."),
    "unclear_round": _(
        "Round %(round)s needs one column for the opponent and one for the points, headed Opponent and Points "
        "(对手, 积分), or a single column with cells like 12r1."
    ),
    "tables_side_by_side": _("Two lists of games stand side by side. Put one below the other."),
    "uneven_grid": _(
        "The grid's %(columns)s numbered columns don't match the numbers of its %(players)s players. "
        "Add the missing row or column."
    ),
    "filled_diagonal": _("%(name)s has points in their own column. Check whether the row has slipped sideways."),
    "summed_games": _(
        "The cells add up two games, so a win and a loss can't be told from two draws. Write both results, like “2 0”."
    ),
    "id_of_two_names": _("The ID %(id)s is given to both %(other)s and %(name)s. Correct the ID or the name."),
    "unclear_namesake": _("Several players are called %(name)s. Add this one's unit or ID."),
    "misaligned_line": _(
        "The number, points or rank of “%(text)s” can't be read in the columns where TRF puts them. "
        "Export the file again from the pairing program."
    ),
    "unreadable_value.no": _("“%(text)s” is not a player's number. Write a whole number from 1 to 99999."),
    "unreadable_value.rank": _("“%(text)s” is not a rank. Write a whole number from 1, or leave it empty."),
    "unreadable_value.round": _("“%(text)s” is not a round. Write its number, counting from 1."),
    "unreadable_value.board": _("“%(text)s” is not a board. Write a whole number from 1, or leave it empty."),
    "unreadable_value.points": _("“%(text)s” is not a number of points. Write it like 2 or -0.5."),
    "unreadable_value.flag": _("“%(text)s” is neither yes nor no. Write yes (是), or leave it empty."),
    "unreadable_value.identity": _("“%(text)s” is neither newcomer nor renamed. Write one, or leave it empty."),
    "unreadable_value.scoring": _("“%(text)s” is not a scoring. Write 2-1-0, 1-0.5-0 or 3-1-0."),
    "unreadable_value.system": _("“%(text)s” is not a system. Write swiss, round-robin, team or knockout."),
    "ignored_value.total": _("The total “%(text)s” is not a number, so this player's results are not checked by it."),
    "ignored_value.sex": _("The sex “%(text)s” was left out. Write M or F (男, 女)."),
    "ignored_value.member": _(
        "%(team)s lists “%(text)s”, who is not among the players or is already in a team. Check the team's members."
    ),
    "unreadable_result.date": _(
        "The cell holds the date “%(text)s”: a spreadsheet turns a result such as 1-1 or 2-0 into one. Enter the "
        "result in the grid, or format the column as text and type it again, as 1:1 or 和."
    ),
    "separate_groups": _(
        "The players fall into %(count)s sets that never meet, such as those of %(one)s and of %(other)s. "
        "If these are separate groups, report each as an event of its own."
    ),
    "units_as_teams": _("The file names no teams, so each unit was taken as a team: %(name)s plays for %(team)s."),
    "order_as_boards": _(
        "The file gives no boards, so the players' order was taken for them: %(name)s is on board 1 of %(team)s."
    ),
    "header_date": _("The date “%(text)s” can't be read with certainty. The event's own dates are used."),
    "player_count_differs": _("The header announces %(stated)s players, but the file has %(counted)s. Is it complete?"),
    "read_as_double_forfeit": _(
        "Neither this player nor %(name)s scored, which was read as a double forfeit. If they played, enter the result."
    ),
    "forfeit_in_note": _("The note says “%(note)s”, so this game was read as a forfeit, which is not rated."),
    "forfeit_in_note.unclear": _(
        "The note says “%(note)s”, but the result is that of a played game, and is rated. Mark any forfeit."
    ),
    "playoff_in_note": _("The note says “%(note)s”, so this game was read as a playoff, which is not rated."),
    "playoff_in_note.unclear": _(
        "The note says “%(note)s”, but the result is that of an ordinary game, and is rated. Mark any playoff game."
    ),
    "unread_note": _("“%(note)s” was not read. If it tells of a forfeit or a playoff, check that the game is marked."),
    "doubtful_player": _("This name has no unit and lost every game. If it stands for no opponent, enter byes."),
    "split_player": _(
        "This name stands under both %(other)s and %(unit)s, never in one round. If it is one player, give one unit."
    ),
    "running_score_differs": _("The points that the file shows for this player don't follow from this result."),
    "hidden_sheet": _("The sheet “%(sheet)s” is hidden, and was read."),
    "uneven_spaces": _(
        "Only spaces part the cells, and rows %(rows)s have more than the header. Part them with commas or tabs."
    ),
    "uneven_spaces.short": _(
        "Only spaces part the cells, and rows %(rows)s have fewer than the header. The last cells were taken as empty."
    ),
    "ignored_value.points": _("The points in “%(text)s” can't be held, and were left out. Check the totals and ranks."),
    "unreadable_value.fouls": _("“%(text)s” is not a number of fouls. Write a whole number, or leave it empty."),
    "unreadable_line": _(
        "“%(text)s” can't be read as a game. Write a name, the result (先胜, 2:0) and a name, or remove the line."
    ),
    "unreadable_line.bye": _(
        "The byes in “%(text)s” don't fit the players' own lines. Correct the record, or remove it."
    ),
    "assumed.unit_first": _("The unit was taken to stand before the name: %(name)s plays for %(unit)s."),
    "team_points_differ": _(
        "%(team)s is stated at %(stated)s (match points / game points), but its boards give %(counted)s. Correct the "
        "file, or upload a crosstable and enter the teams' ranks."
    ),
    "team_points_differ.record": _(
        "“%(text)s” gives teams points that don't follow from their boards, at 2, 1 and 0 for a match. Correct the "
        "file, or upload a crosstable and enter the teams' ranks."
    ),
    "assumed.scoring": _("Points for a win: %(win)s. For a draw: %(draw)s."),
    "assumed.left": _("Each result was read from the side of the player on the left."),
    "assumed.right": _("Each result was read from the side of the player on the right."),
    "assumed.red": _("Each result was read from the side of Red, or of the home team."),
    "assumed.column": _("A result that names Black was read as that of the player in the second side's column."),
    "assumed.named-first": _("Each result gives the colour of the player named first, and how that player did."),
    "assumed.left_is_red": _("No heading names a colour, so the player on the left was taken to have Red."),
    "assumed.no_colours": _("The file doesn't say who had Red, so the colours were left open."),
    "assumed.signs_played": _("+ and - were read as games won and lost over the board."),
    "assumed.signs_forfeits": _("+ and - were read as forfeits, although no other game was won."),
    "assumed.running_totals": _("The points under each round were read as running totals."),
    "assumed.by_columns": _("The totals show that each cell is the result of its column's player, not its row's."),
    "assumed.total": _("The column “%(column)s” was taken as the total, since the results add up to it."),
    "assumed.checked": _("The results were checked against the points that stand beside the names."),
    "assumed.standings": _("The totals and ranks were taken from this table of standings."),
    "assumed.group": _("Only %(group)s was read, and not %(others)s."),
    "example.won": _("In round %(round)s, %(name)s beat %(other)s."),
    "example.won_r": _("In round %(round)s, %(name)s beat %(other)s, with Red."),
    "example.won_b": _("In round %(round)s, %(name)s beat %(other)s, with Black."),
    "example.drew": _("In round %(round)s, %(name)s drew with %(other)s."),
    "example.forfeit": _("In round %(round)s, %(other)s forfeited against %(name)s."),
    "rounds_laid_out.games": _(
        "The games have no rounds. Each was put into the first round that both players had free."
    ),
    "rounds_laid_out": _("A grid gives no rounds or colours. The games were laid out by the Berger tables."),
    "unused_rows": _("Rows %(rows)s hold no player or game that was read: “%(text)s”."),
    "unused_columns": _("These columns were not read: %(columns)s."),
    "unused_sheets": _("These sheets were not read: %(sheets)s."),
    "not_in_trf.games": _("TRF holds one game in a round, and here are %(games)s. Export the report as XLSX."),
    "not_in_trf.playoff": _("TRF can't mark a playoff game. Export the report as XLSX."),
    "not_in_trf.adjustment": _("TRF can't hold points apart from results (%(points)s). Export the report as XLSX."),
    "not_in_trf.long": _("“%(text)s” is longer than TRF's %(limit)s characters. Export the report as XLSX."),
    "not_in_trf.number": _("TRF's numbers end at %(limit)s, and this is %(number)s. Export the report as XLSX."),
    "not_in_trf.unreadable": _("“%(text)s” is not a result. Fix it before exporting."),
}
