"""Django finds an app's models here. Each is defined in its feature, and is imported from there."""

import tournaments.events.models
import tournaments.reports.models
