from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from federation.errors import RefusalError
from federation.views.base import download


def pdf_download(request: HttpRequest, make: Callable[[], tuple[bytes, str]], back: str) -> HttpResponse:
    """`make` gives the PDF and its name. A refusal shows on the page `back`."""
    try:
        data, name = make()
    except RefusalError as refusal:
        messages.error(request, str(refusal))
        return redirect(back)
    return download(data, f"{name}.pdf")
