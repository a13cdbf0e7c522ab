from federation.demo import demo_steps
from federation.site.models import Federation
from federation.site.permissions import operator
from federation.site.services import save_appearance


@demo_steps.register(order=99)
def load() -> None:
    """The demo has no filing numbers, since an invented one could be somebody's."""
    save_appearance(
        operator(),
        Federation(
            contact="示例市棋院路 1 号 · office@example.org",
            notice="欢迎试用。使用指南在工作台的菜单中。",
        ),
    )
