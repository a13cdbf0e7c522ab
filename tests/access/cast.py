"""A person in every relation to the site, and one of each object that an address can name."""

from datetime import date

from django_otp.plugins.otp_totp.models import TOTPDevice

from federation.accounts.models import Invitation
from federation.accounts.services import accounts, claims
from federation.core import uploads
from federation.core.models import User
from federation.core.periods import Period
from federation.discipline.models import Penalty
from federation.discipline.services import save_penalty
from federation.imports.models import Upload
from federation.imports.uploads import receive
from federation.jobs import services as jobs
from federation.jobs.models import Job
from federation.jobs.printing import path_of
from federation.register.models import Arbiter, Award, Player, Unit
from federation.register.services.clubs import club_of
from federation.site.permissions import RoleKind
from ratings.ladder.models import Game, Room
from ratings.ladder.services import games, members, rooms
from ratings.national.closing.services import closing
from tests.access import cast_entering, cast_payments, cast_rankings, cast_register
from tests.club import title
from tests.hall import Hall, coach_of, new_club
from tests.titles.events import MEN, account_of, correct, draft_application, title_event, with_draws
from tests.world import load, player, round_robin
from titles.applications.models import Application, Attachment, Route, TitleReview
from titles.certificates import services as certificates
from titles.grades.models import CertificateBatch
from titles.norms.entry_list import read_entries
from titles.norms.models import Norm
from titles.norms.services import announcements
from titles.norms.services.verification import store_checksum
from tournaments.competitions.importers import enter_squad
from tournaments.competitions.models import Competition, Section, SignupRequest, end_of_day
from tournaments.competitions.services import competitions
from tournaments.corrections.models import Complaint, Correction
from tournaments.corrections.services import complaints, merging, previewing
from tournaments.notices import services as notices
from tournaments.notices.models import PublishedNotice
from tournaments.prizes.models import SpecialAward
from tournaments.reports.services import workflow

TODAY = date(2024, 8, 1)
# Typed wherever a user can type, to show that no page takes it for markup.
MARKUP = "<x-y>"

GROUPS = {
    "raters": {"rating", "admin"},
    "staff": {"rating", "title", "admin"},
    "keepers": {"chief", "deputy", "pairing"},  # of the event's results
    "arbiters": {"chief", "deputy", "other_arbiter"},
    "units": {"host", "other_unit"},
    "players": {"player", "other_player"},
    "organisers": {"organiser", "other_organiser"},
    "nobody": set(),
}


def people(world):
    """`member` has no role and a sign-up that waits. `no_code` is an administrator who has given only a password."""
    found = {
        "chief": world.chief,
        "deputy": world.deputy,
        "other_arbiter": world.other_arbiter,
        "host": world.host_officer,
        "other_unit": world.user("other_unit", RoleKind.UNIT_OFFICER, Unit.objects.get(name="北京")),
        "player": account_of(world, 4),
        "other_player": account_of(world, 1),
        "rating": world.rating_officer,
        "title": world.title_officer,
        "admin": world.admin,
        **{name: world.user(name) for name in ("member", "pairing", "site")},
        **{name: world.user(name, RoleKind.ORGANISER) for name in GROUPS["organisers"]},
        **{name: world.user(name, RoleKind.ADMINISTRATOR) for name in ("disabled", "no_code")},
    }
    found["coach"] = coach_of(world, new_club(world, MARKUP + "社"))
    TOTPDevice.objects.create(user=found["no_code"])
    User.objects.filter(is_operator=False).update(name=MARKUP)
    return found


def objects(world, cast):
    """The keys that routes.txt names."""
    load("players", f"id,name,sex,unit\n00004,秦{MARKUP},M,江苏\nN1,秦朗谦,M,{MARKUP}\nN2,旧档,M,北京\nN3,旧档,M,北京")
    found = _events(world, cast)
    found |= _titles(world, cast, found["approved"], found["draft"]) | _clubs(cast) | _ladder(world, cast)
    found |= _competition(world, cast)
    found |= _grades(world, found["open_event"], found["title"])
    found |= _corrections(world, found["approved"]) | _accounts(world)
    found |= cast_register.objects(world, cast, found) | cast_rankings.objects(world, cast, found)
    found |= cast_entering.objects(cast, found)
    found |= cast_payments.objects(cast, found)
    return {name: getattr(each, "pk", each) for name, each in found.items()}


def _events(world, cast):
    fields = {"name": MARKUP, "pairing_officer": cast["pairing"]}
    approved = title_event(world, code="E1", **fields)
    world.approve(approved, round_robin(MEN))
    world.publish("2024-07")
    correct(world, approved, round_robin(MEN, with_draws((11, 12))))
    world.publish("2024-07")
    draft = title_event(world, date(2024, 9, 10), code="DRAFT", **fields)
    signed, submitted = world.event(date(2024, 7, 10), **fields), world.event(date(2024, 7, 20), **fields)
    workflow.add_comment(world.chief, world.fill(draft), None, MARKUP)
    report = world.fill(signed)
    workflow.sign(world.chief, report, report.edits)
    world.submit(submitted)
    return {
        "approved": approved,
        "draft": draft,
        "signed": signed,
        "submitted": submitted,
        "upload": draft.uploads.get(),
    }


def _titles(world, cast, event, coming):
    norm, award = Norm.objects.get(player=player(4)), Award.objects.get(player=player(4))
    sent = Application.objects.create(
        player=player(4), title=award.title, unit=world.host, state="submitted", applied_on=TODAY, statement=MARKUP
    )
    attachment = Attachment(application=sent, filename=f"{MARKUP}.html")
    uploads.keep(attachment.file, MARKUP.encode())
    attachment.save()
    field = read_entries("\n".join(f"{number:05}" for number in MEN), coming.first_day)
    announcement = announcements.announce(world.chief, coming, field)
    event.norm_calculations.update(announcement=announcement)
    for calculation in event.norm_calculations.all():
        store_checksum(calculation)
    return {
        "norm": norm,
        "attempt": norm.attempt,
        "award": award,
        "title": award.title,
        "application": sent,
        "unsent": draft_application(cast["player"], 4),
        "attachment": attachment,
        "announcement": announcement,
        "calculation": event.norm_calculations.get(is_current=True),
        "certificate": certificates.issue(world.admin, norm).number,
        "review": TitleReview.objects.create(award=award, event=event, raised_on=TODAY),
        "route": Route.objects.first(),
        "claim": claims.link(world.admin, world.user("guardian"), player(8), MARKUP),
    }


def _grades(world, event, title):
    score = {"points": 8, "win": 2, "rounds": 5, "played": 5, "players": 6}
    promotion = event.promotions.create(
        player=player(4), title=title, uncapped=title, score_data=score, percent_needed=75, reason=MARKUP
    )
    batch = CertificateBatch(event=event, created_by=world.title_officer, unprintable=[player(4).pk])
    batch.save()
    path_of(batch.file_key).parent.mkdir(exist_ok=True)
    path_of(batch.file_key).write_bytes(b"%PDF-1.7")
    return {"promotion": promotion, "batch": batch}


def _clubs(cast):
    grade = SignupRequest(user=cast["member"], name=MARKUP, sex="M", unit=player(4).unit, remarks=MARKUP)
    grade.content_type = "application/pdf"
    uploads.keep(grade.file, b"%PDF-1.7")
    grade.save()
    competition, section = (
        Competition(name=MARKUP, notes=MARKUP, entries_close_at=end_of_day(TODAY)),
        Section(name=MARKUP),
    )
    details = {"first_day": TODAY, "last_day": TODAY, "system": "swiss", "minutes": 20}
    competitions.save_competition(cast["organiser"], competition, [section], details)
    entry = section.entries.create(competition=competition, player=player(4))
    found = {
        "grade": grade,
        "open_competition": competition,
        "section": section,
        "entry": entry,
        "open_event": section.event,
    }
    return found | {"organiser": cast["organiser"]}


def _competition(world, cast):
    """With one round played, and the next paired."""
    competition = Competition(
        name=MARKUP, regulations=MARKUP, schedule=MARKUP, entries_close_at=end_of_day(TODAY), attachment_name=MARKUP
    )
    uploads.keep(competition.attachment, MARKUP.encode())
    section, club = Section(name=MARKUP, highest=title("grandmaster")), club_of(cast["coach"])
    details = {"code": "LIVE", "first_day": TODAY, "last_day": TODAY, "system": "swiss", "minutes": 20, "rounds": 3}
    competitions.save_competition(
        cast["organiser"], competition, [section], details, arbiters=Arbiter.objects.filter(public_id="A3")
    )
    (outcome,) = enter_squad(cast["coach"], competition, "新来 男")
    hall = Hall(cast["organiser"], section).enter(range(4, 9)).draw()
    hall.play_round()
    hall.pair()
    (open_section,) = Section.objects.filter(competition__notes=MARKUP)
    request = open_section.competition.entry_requests.create(
        section=open_section, player=player(4), club=club, asked_by=cast["coach"]
    )

    def waiting_squad():
        upload = Upload(user=cast["coach"], kind="squad", subject=str(competition.pk))
        return receive(upload, f"姓名,性别,{MARKUP}\n{MARKUP},男,{MARKUP}".encode(), f"{MARKUP}.csv")

    return {
        "competition": competition,
        "played": section,
        "club": club,
        "squad_entry": outcome.instance,
        **_notices(world, cast, competition),
        "special_award": SpecialAward.objects.create(competition=competition, title=MARKUP[:40], recipients=MARKUP),
        "table_upload": waiting_squad(),
        "unwanted_upload": waiting_squad(),
        "request": request,
    }


def _notices(world, cast, competition):
    notice = PublishedNotice(title=MARKUP, text=MARKUP)
    message = PublishedNotice(competition=competition, audience="entrants", title=MARKUP, text=MARKUP)
    notices.save_notice(world.admin, notice, [notices.stored(MARKUP, b"-")])
    notices.save_notice(cast["organiser"], message)
    return {"notice": notice, "notice_file": notice.files.get(), "message": message}


def _ladder(world, cast):
    night = rooms.open_room(cast["organiser"], Room(name=MARKUP))
    site = rooms.open_room(world.admin, Room(name=MARKUP, is_site=True, organiser=cast["site"]))
    for number in (3, 4, 5, 6):
        members.choose_start(world.operator, player(number), "amateur")
    for number in (3, 4):
        rooms.join(world.operator, night, player(number))
    posted, _repeated = games.post_game(cast["site"], site, "1", player(5), player(6), 2)
    found = {"night": night, "night_code": night.code, "night_game": Game.objects.get(room=night)}
    return found | {"site": site, "site_code": site.code, "site_game": posted}


def _corrections(world, event):
    namesake, merged, kept = Player.objects.filter(public_id__startswith="N").order_by("public_id")
    merging.merge(world.admin, merged, kept, MARKUP)
    closing.close_period(world.admin, Period.named("2025-01"))
    complaint = Complaint(player=player(4), event=event, text=MARKUP, contact=MARKUP)
    complaints.report_mistake(complaint, "127.0.0.1")
    voiding = previewing.propose(world.admin, Correction(kind=Correction.Kind.VOID, event=event, reason=MARKUP))
    jobs.run(previewing.job_of(voiding).pk)
    found = {"player": player(4), "namesake": namesake, "merged": merged, "correction": voiding}
    return found | {
        "comparison": voiding.comparisons.first(),
        "complaint": complaint,
        "complaint_token": complaint.token,
    }


def _accounts(world):
    def invitation(role):
        made = Invitation(name=MARKUP, kind=role)
        return made, accounts.invite(world.admin, made).split("/")[-2]

    (plain, token), (for_staff, _token) = invitation(RoleKind.ORGANISER), invitation(RoleKind.ADMINISTRATOR)
    account = world.user("someone", RoleKind.ORGANISER)
    upload = Upload(user=world.admin, kind="players")
    receive(upload, f"id,name,sex,unit\nN9,{MARKUP},M,北京".encode(), f"{MARKUP}.csv")
    return {
        "invitation": plain,
        "invitation_token": token,
        "staff_invitation": for_staff,
        "account": account,
        "role": account.roles.get(),
        "password_link": accounts.password_link(world.admin, account).removeprefix("/accounts/password/").strip("/"),
        "token": world.chief.tokens.get(),
        "job": Job.objects.create(kind="backup", state=Job.State.FAILED, error=MARKUP),
        "arbiter": Arbiter.objects.first(),
        "unit": world.host,
        "register_import": upload,
        "penalty": save_penalty(
            world.admin, Penalty(player=player(4), kind="reprimand", first_day=TODAY, grounds=MARKUP)
        ),
    }
