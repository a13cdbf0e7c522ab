from datetime import date

from django.urls import path, register_converter

from ratings.imported_lists import views


class OldDayConverter:
    regex = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date | str) -> str:
        return str(value)


register_converter(OldDayConverter, "old_day")

urlpatterns = [
    path("lists/imported/<old_day:day>/", views.old_list, name="old_list"),
    path("lists/imported/<old_day:day>.<str:extension>", views.download, name="old_list_download"),
    path("desk/old-lists/", views.overview, name="old_lists"),
    path("desk/old-lists/<int:pk>/", views.desk, name="old_list_desk"),
    path("desk/old-lists/<int:pk>/publish/", views.publish, name="publish_old_list"),
    path("desk/old-lists/<int:pk>/confirm/", views.confirm, name="confirm_old_rows"),
    path("desk/old-lists/<int:pk>/match/", views.match_again, name="match_old_list"),
    path("desk/old-lists/<int:pk>/remove/", views.remove, name="remove_old_list"),
    path("desk/old-lists/rows/<int:pk>/", views.whose_row, name="old_list_row"),
]
