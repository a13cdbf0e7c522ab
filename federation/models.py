"""Django finds an app's models here. Each is defined in its feature, and is imported from there."""

import federation.accounts.models
import federation.audit.models
import federation.core.models
import federation.discipline.models
import federation.imports.models
import federation.jobs.models
import federation.register.models
import federation.rulebook.models
import federation.site.models
import federation.web.models
