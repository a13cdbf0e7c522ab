from django import forms
from django.utils.translation import gettext_lazy as _


class PublicUrlForm(forms.Form):
    public_url = forms.URLField(
        label=_("Public URL"),
        help_text=_("Such as ratings.example.org. Leave it empty if the site is not on the internet."),
        required=False,
        assume_scheme="https",
        widget=forms.TextInput({"inputmode": "url"}),  # a browser's own check would insist on the scheme
    )
