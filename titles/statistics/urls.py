from django.urls import path

from titles.statistics import views

urlpatterns = [
    path("figures/", views.most_active, name="figures"),
    path("figures/ages/", views.by_age, name="figures_by_age"),
    path("figures/compare/", views.compare, name="compare_players"),
    path("figures/number-ones/", views.number_ones, name="number_ones"),
    path("desk/figures/", views.yearly_figures, name="yearly_figures"),
    path("desk/figures/figures.xlsx", views.yearly_workbook, name="yearly_workbook"),
]
