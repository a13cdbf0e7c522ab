"""An installation changes these settings through the environment: see docs/manual/install.md."""

from ipaddress import ip_network
from pathlib import Path

import environ
from csp.constants import NONE, SELF

from federation.operations.hosting.data_folder import secret_key
from federation.operations.hosting.service_urls import mail_settings, service_url

env = environ.Env()
PACKAGE = Path(__file__).resolve().parent
DENGJI_HOME = Path(env.str("DENGJI_HOME", str(Path.home() / ".dengji"))).resolve()
SITE_URL = env.str("DENGJI_URL", "http://127.0.0.1:8000").rstrip("/")

SECRET_KEY = secret_key(DENGJI_HOME)
DEBUG = env.bool("DENGJI_DEBUG", False)
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", env.url("DENGJI_URL", SITE_URL).hostname]
TRUSTED_PROXIES = [ip_network(each.strip(), strict=False) for each in env.list("DENGJI_PROXIES", default=[])]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = SITE_URL.startswith("https:")
SECURE_REDIRECT_EXEMPT = ["^health/$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if SECURE_SSL_REDIRECT else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = env.bool("DENGJI_HSTS_SUBDOMAINS", True)
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

INSTALLED_APPS = [
    "federation",
    "ratings",
    "ratings.pools",
    "ratings.ladder",
    "ratings.rankings",
    "tournaments",
    "tournaments.competitions",
    "tournaments.rounds",
    "tournaments.entering",
    "tournaments.hall",
    "tournaments.payments",
    "tournaments.prizes",
    "tournaments.notices",
    "tournaments.corrections",
    "titles",
    "titles.statistics",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "django_otp.plugins.otp_static",
    "django_otp.plugins.otp_totp",
]
MIDDLEWARE = [
    "federation.operations.hosting.proxies.client_address",
    "federation.site.public_url.middleware.accept_public_url",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.http.ConditionalGetMiddleware",
    "csp.middleware.CSPMiddleware",
    "federation.web.submissions.middleware.RepeatedSubmissionMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "federation.audit.caching.middleware",
    "federation.web.middleware.ApiErrorMiddleware",
    "federation.web.middleware.RefuseNulMiddleware",
    "federation.web.middleware.SecondFactorMiddleware",
    "federation.web.merged_ids.MergedIdMiddleware",
]
ROOT_URLCONF = "federation.urls"
WSGI_APPLICATION = "federation.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the templates inside the package, where APP_DIRS finds them.
        "DIRS": [] if (PACKAGE / "templates").is_dir() else [PACKAGE.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "django.templatetags.static", "federation.web.template_tags"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "federation.web.context.site",
            ],
        },
    }
]
FORM_RENDERER = "federation.core.forms.Renderer"

DATABASES = {"default": env.db_url_config(service_url(env.str("DATABASE_URL"))) if env.str("DATABASE_URL", "") else {}}
if not DATABASES["default"]:
    DATABASES["default"] = {"ENGINE": "django.db.backends.sqlite3", "NAME": DENGJI_HOME / "dengji.sqlite3"}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "cached_statements": 2000,  # one approval alone runs more than the default of 128
    }
else:
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
DATABASES["default"].update(CONN_MAX_AGE=600, CONN_HEALTH_CHECKS=True)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "federation.User"
# A password that an earlier release stored is hashed anew at its next login.
PASSWORD_HASHERS = ["federation.accounts.hashers.PasswordHasher", "django.contrib.auth.hashers.PBKDF2PasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "desk"
LOGOUT_REDIRECT_URL = "home"
STAFF_NEED_TWO_FACTORS = True
OTP_TOTP_ISSUER = "Dengji"

LANGUAGE_CODE = env.str("DENGJI_LANGUAGE", "zh-hans")
LANGUAGES = [("zh-hans", "简体中文"), ("zh-hant", "繁體中文"), ("en", "English")]
LOCALE_PATHS = [PACKAGE / "locale"]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
TIME_ZONE = env.str("DENGJI_TIME_ZONE", "Asia/Shanghai")
USE_TZ = True

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # so that an installation needs no collectstatic step
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2000  # A competition's form has up to 60 sections of 17 fields.
MEDIA_ROOT = DENGJI_HOME / "uploads"

BACKUP_FOLDER = Path(env.str("DENGJI_BACKUP_FOLDER", str(DENGJI_HOME / "backups"))).resolve()
BACKUPS_KEPT = env.int("DENGJI_BACKUPS_KEPT", 14)

MAIL_IS_SET_UP = bool(env.str("EMAIL_URL", ""))
if MAIL_IS_SET_UP:
    globals().update(mail_settings(env.str("EMAIL_URL")))
DEFAULT_FROM_EMAIL = env.str("DENGJI_MAIL_FROM", "dengji@localhost")
EMAIL_TIMEOUT = 20

# The default cache counts the API's calls. The other two are used through `federation.audit.caching`.
CACHES = {
    name: {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": name,
        "OPTIONS": {"MAX_ENTRIES": most},
    }
    for name, most in {"default": 300, "pages": 3000, "large": 24}.items()
}
PAGE_CACHE_SECONDS = env.int("DENGJI_PAGE_CACHE_SECONDS", 300)

API_RATE = env.str("DENGJI_API_RATE", "300/min")
NINJA_NUM_PROXIES = 0  # the server has already put the client's address in REMOTE_ADDR

SCHEDULE_SECONDS = env.int("DENGJI_SCHEDULE_SECONDS", 30)
LEASE_SECONDS = env.int("DENGJI_LEASE_SECONDS", 120)
CELERY_BROKER_URL = service_url(env.str("CELERY_BROKER_URL", ""))
CELERY_TIMEZONE = TIME_ZONE
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False  # a job is a database row: the next tick finds what the broker lost
CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0, "socket_connect_timeout": 2, "socket_timeout": 5}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None  # a worker waits for the broker however long it is away
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BEAT_SCHEDULE_FILENAME = str(DENGJI_HOME / "beat-schedule")
CELERY_BEAT_SCHEDULE = {
    "tick": {
        "task": "federation.jobs.tasks.tick",
        "schedule": SCHEDULE_SECONDS,
        "options": {"expires": SCHEDULE_SECONDS},
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"impersonal": {"()": "federation.operations.hosting.logs.ImpersonalFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "impersonal"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django.request": {"level": "ERROR"},
        "gunicorn.error": {"handlers": ["stderr"], "propagate": False},  # its own handler would print addresses
        "waitress.queue": {"level": "ERROR"},
    },
}
