from federation.access import operator
from federation.appearance.services import save_appearance
from federation.extensions import demo_steps
from federation.models import Federation


@demo_steps.register(order=99)
def load() -> None:
    """With no filing numbers, since an invented one could be somebody's."""
    save_appearance(
        operator(),
        Federation(contact="示例市棋院路 1 号 · office@example.org", notice="欢迎试用。各项操作请见页脚的指南。"),
    )
