from django.urls import path

from federation.web import desk, feeds, pages

urlpatterns = [
    path("too-large/", pages.too_large),
    path("feed.atom", feeds.NewsFeed(), name="feed"),
    path("sitemap.xml", feeds.sitemap, name="sitemap"),
    path("sitemap-<slug:section>.xml", feeds.sitemap, name="sitemap"),
    path("robots.txt", feeds.robots),
    path("guides/<slug:name>/", pages.guide, name="guide"),
    path("guides/<slug:name>/images/<slug:image>.png", pages.guide_image),
    path("language/<str:code>/", pages.switch_language, name="switch_language"),
    path("desk/", desk.desk, name="desk"),
    path("desk/messages/", desk.message_list, name="messages"),
]
