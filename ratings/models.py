"""Django finds an app's models here. Each is defined in its feature, and is imported from there."""

import ratings.imported_lists.models
import ratings.national.models
