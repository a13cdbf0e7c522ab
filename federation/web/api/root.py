"""The API lives under /api/v1/. Each app adds its own router."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.openapi.docs import DocsBase
from ninja.openapi.schema import OpenAPISchema
from ninja.renderers import JSONRenderer
from ninja.throttling import AuthRateThrottle

from federation.core.errors import RefusalError
from federation.core.wording import as_json

CODES = {400: "bad_request", 401: "unauthorized", 403: "forbidden", 404: "not_found", 405: "method_not_allowed"}
CODES |= {409: "refused", 422: "invalid", 429: "rate_limited"}


def _type_name(schema: dict[str, Any]) -> str:
    if "$ref" in schema:
        return str(schema["$ref"].rpartition("/")[2])
    if "anyOf" in schema:
        return " | ".join(map(_type_name, schema["anyOf"]))
    if "enum" in schema:
        return " | ".join(f'"{value}"' for value in schema["enum"])
    if schema.get("type") == "array":
        return f"[{_type_name(schema.get('items', {}))}]"
    return str(schema.get("format") or schema.get("type", "any"))


class PlainDocs(DocsBase):
    """It is drawn on the server from the OpenAPI schema, so it needs neither scripts nor a network."""

    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        schema = api.get_openapi_schema()
        operations = [
            {
                **operation,
                "method": method.upper(),
                "path": path,
                "parameters": [{**each, "type": _type_name(each["schema"])} for each in operation["parameters"]],
                "body": [
                    (kind, _type_name(body["schema"]))
                    for kind, body in operation.get("requestBody", {}).get("content", {}).items()
                ],
                "returns": _type_name(operation["responses"][200]["content"]["application/json"]["schema"]),
            }
            for path, methods in schema["paths"].items()
            for method, operation in methods.items()
        ]
        shapes = [
            (
                name,
                [(field, _type_name(each), each.get("description", "")) for field, each in shape["properties"].items()],
            )
            for name, shape in sorted(schema["components"]["schemas"].items())
            if "properties" in shape
        ]
        context = {"operations": operations, "shapes": shapes, "rate": settings.API_RATE}
        return render(request, "federation/web/api_docs.html", context)


class Readable(JSONRenderer):
    json_dumps_params = {"ensure_ascii": False}


class CallerRateThrottle(AuthRateThrottle):
    """The library tells callers apart by `str(user)`, which is a name that two people may share."""

    def get_cache_key(self, request: HttpRequest) -> str:
        user = getattr(request, "auth", None)
        return f"throttle_account_{user.pk}" if user else super().get_cache_key(request)


class Api(NinjaAPI):
    @cache  # noqa: B019 (the one instance lives as long as the process)
    def _schema_at(self, path_prefix: str) -> OpenAPISchema:
        return super().get_openapi_schema(path_prefix=path_prefix)

    def get_openapi_schema(self, *, path_prefix: str | None = None, path_params: Any = None) -> OpenAPISchema:
        """It returns worked out once: that takes half a second, and anyone may ask for it."""
        return self._schema_at(self.get_root_path(path_params or {}) if path_prefix is None else path_prefix)


api = Api(
    renderer=Readable(),
    title="Dengji",
    version="1",
    urls_namespace="api",
    docs=PlainDocs(),
    throttle=CallerRateThrottle(settings.API_RATE),
)


def problem(request: HttpRequest, status: int, message: str, findings: Iterable[dict[str, str]] = ()) -> HttpResponse:
    error = {"code": CODES.get(status, "error"), "message": message, "findings": list(findings)}
    response = api.create_response(request, {"error": error}, status=status)
    if status == 429:
        response["Retry-After"] = "60"
    return response


@api.exception_handler(Http404)
def not_found(request: HttpRequest, *args: Any) -> HttpResponse:
    return problem(request, 404, _("Nothing found."))


@api.exception_handler(PermissionDenied)
def forbidden(request: HttpRequest, fault: Any) -> HttpResponse:
    return problem(request, 403, _("Your account can’t open this page, or do this."))


@api.exception_handler(HttpError)
def http_error(request: HttpRequest, fault: Any) -> HttpResponse:
    return problem(request, fault.status_code, str(fault))


@api.exception_handler(RefusalError)
def refused(request: HttpRequest, refusal: Any) -> HttpResponse:
    return problem(request, 409, str(refusal), map(as_json, refusal.findings))


@api.exception_handler(ValidationError)
def invalid(request: HttpRequest, fault: Any) -> HttpResponse:
    return problem(
        request, 422, "; ".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in fault.errors)
    )
