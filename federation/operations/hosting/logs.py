"""Logs say what failed and where, never to whom. Addresses and the texts of errors can hold names and secrets."""

import logging
import traceback

OUR_PACKAGES = ("federation", "ratings", "tournaments", "titles")
# These describe the machine, not the data.
TELLING_ERRORS = {"ConnectionError", "OperationalError", "TimeoutError", "gaierror", "SSLError"}


def _describe(fault: BaseException) -> str:
    kind = type(fault)
    is_telling = TELLING_ERRORS & {ancestor.__name__ for ancestor in kind.__mro__}
    text = str(fault).partition("\n")[0] if is_telling else getattr(fault, "strerror", None) or ""
    frames = "".join(traceback.format_tb(fault.__traceback__))
    return f"{frames}{kind.__module__}.{kind.__qualname__} {text}".rstrip()


class ImpersonalFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fault = record.exc_info[1] if record.exc_info else None
        if request := getattr(record, "request", None):
            route = getattr(getattr(request, "resolver_match", None), "route", "?")
            message = f"{getattr(record, 'status_code', '')} {getattr(request, 'method', '')} /{route}"
        elif record.name.startswith(OUR_PACKAGES):
            message = record.getMessage()
        elif fault:
            message = "Failed"  # libraries quote the error, or the address
        elif record.name.startswith("waitress"):
            message = str(record.msg).partition("/")[0]
        else:
            message = record.getMessage()
        lines = [f"{self.formatTime(record)} {record.levelname} {record.name}: {message}"]
        seen = set()
        while fault and id(fault) not in seen:
            seen.add(id(fault))
            lines.append(_describe(fault))
            fault = fault.__cause__ or fault.__context__
        return "\n".join(lines)
