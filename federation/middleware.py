from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.utils.deprecation import MiddlewareMixin

from federation.api.root import problem


class RefuseNulMiddleware(MiddlewareMixin):
    """PostgreSQL can't compare text that holds NUL, so an address with one would be a server error."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        return HttpResponseBadRequest() if "%00" in request.get_full_path() else None


class ApiErrorMiddleware(MiddlewareMixin):
    """Errors that Django itself answers, such as an unknown address, take the API's one format too."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not request.path.startswith("/api/") or response.status_code < 400 or "json" in response["Content-Type"]:
            return response
        answer = problem(request, response.status_code, response.reason_phrase)
        if "Allow" in response:
            answer["Allow"] = response["Allow"]
        return answer
