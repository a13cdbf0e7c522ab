from federation.core.models import User
from federation.demo import demo_steps
from tournaments.competitions.listings import open_for_entry
from tournaments.notices.models import PublishedNotice
from tournaments.notices.services import save_notice


@demo_steps.register(order=99)
def load() -> None:
    admin = User.objects.get(username="admin")
    text = "各单位：\n本年度的棋手注册工作现已开始。请各俱乐部核对学员名单，并将认领码发给家长。"
    save_notice(admin, PublishedNotice(title="关于开展年度棋手注册的通知", text=text))
    if competition := open_for_entry().first():
        text = "报到时间改为比赛首日 8:00 至 8:40，请携带参赛证。"
        save_notice(admin, PublishedNotice(competition=competition, title="补充通知（一）", text=text))
