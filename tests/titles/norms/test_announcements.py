from datetime import date

from tests.titles.events import MEN, title_event
from tests.world import text_of
from titles.norms.entry_list import read_entries
from titles.norms.services import announcements

ENTRIES = "\n".join(f"{number:05}" for number in MEN)


def test_an_announcement_from_the_outgoing_list_warns_and_is_followed_by_a_reminder(world, client_of, time_machine):
    time_machine.move_to("2024-06-20")
    june, july = (title_event(world, day, announced_on=None) for day in (date(2024, 6, 30), date(2024, 7, 20)))
    chief, warning = client_of(world.chief), "but the list 2024-07 takes effect by the first day"
    assert warning not in text_of(chief.post(f"{june.desk_url}announce/", {"entries": ENTRIES}))
    assert warning in text_of(chief.post(f"{july.desk_url}announce/", {"entries": ENTRIES}))
    first = announcements.announce(world.chief, july, read_entries(ENTRIES, july.first_day))
    assert warning in text_of(chief.get(first.get_absolute_url()))

    def reminders():
        announcements.remind_of_new_lists()
        return [str(each) for each in world.chief.notices.filter(once_key__startswith="newer-list")]

    assert reminders() == []
    time_machine.move_to("2024-07-01 04:00")
    world.publish("2024-07")
    reminders()
    (reminder,) = reminders()
    assert reminder.startswith("The list 2024-07 is now in force") and reminder.endswith("before 2024-07-15.")
    second = announcements.announce(world.chief, july, read_entries(ENTRIES, july.first_day))
    assert (second.number, second.list_name, announcements.newer_list(second)) == (2, "2024-07", "")
