"""Django finds an app's models here. Each is defined in its feature, and is imported from there."""

import titles.applications.models
import titles.certificates.models
import titles.grades.models
import titles.norms.models
