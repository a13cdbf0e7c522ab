from collections.abc import Iterable

from federation.core.findings import Finding


class RefusalError(Exception):
    """A service declined and stored nothing. The message is ready for the user."""

    def __init__(self, message: str, findings: Iterable[Finding] = ()) -> None:
        super().__init__(message)
        self.findings = list(findings)
