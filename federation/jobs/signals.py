from collections.abc import Callable
from typing import Any

from federation.core.registry import Registry

# Each gives those of a notice's arguments that it can put into the reader's language.
argument_translators: Registry[Callable[[dict[str, Any]], dict[str, Any]]] = Registry()
