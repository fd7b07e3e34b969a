"""Django settings. docs/settings.md describes each environment variable."""

import warnings
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from django.conf import global_settings
from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import to_locale

from chat.core.model import OWN_PARAMETERS
from chat.core.providers import PROVIDERS
from eventsite.lib import env, logs
from eventsite.lib.languages.compiled import compiled_catalogues
from eventsite.lib.mail_server import mail_server
from eventsite.server.postgres.cluster import Cluster

django_stubs_ext.monkeypatch()  # Lets annotations say ModelAdmin[Event].
warnings.filterwarnings("ignore", category=SyntaxWarning, module=".*whoosh")  # When it is first compiled.

CHECKOUT = Path(__file__).resolve().parent.parent
DATA_DIR = env.data_folder("EVENTSITE_DATA_DIR")
INDEX_DIR = DATA_DIR / "index"

# Addresses and security

DEBUG = env.switch("EVENTSITE_DEBUG", default=False)
SECRET_KEY = env.text("EVENTSITE_SECRET_KEY") or env.stored_secret(DATA_DIR / "secret_key")
PUBLIC_URL = env.site_address("EVENTSITE_PUBLIC_URL")
SERVED_URL = env.text("EVENTSITE_SERVED_URL", "http://127.0.0.1:8000")  # `serve` sets it.
LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS = [*LOOPBACK_HOSTS, *env.items("EVENTSITE_ALLOWED_HOSTS")]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
TRUSTED_PROXIES = env.networks("EVENTSITE_TRUSTED_PROXIES")
RATE_LIMITS = env.switch("EVENTSITE_RATE_LIMITS", default=True)
PRIVATE_HOSTS_ALLOWED = env.items("EVENTSITE_ALLOW_PRIVATE_HOSTS")
REDIS_URL = env.redis_address("REDIS_URL")
METRICS_TOKEN = env.text("EVENTSITE_METRICS_TOKEN")

CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = PUBLIC_URL.startswith("https://")
# Only a trusted proxy can tell us that a request came over TLS; without one this would redirect for ever.
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE and bool(TRUSTED_PROXIES)
SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^metrics$"]
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if SESSION_COOKIE_SECURE else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = env.switch("EVENTSITE_HSTS_PRELOAD", default=False)

# Mail

_mail = mail_server("EVENTSITE_MAIL_URL")
EMAIL_HOST, EMAIL_PORT = _mail.host, _mail.port
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _mail.user, _mail.password
EMAIL_USE_TLS, EMAIL_USE_SSL = _mail.starts_tls, _mail.is_tls
DEFAULT_FROM_EMAIL = _mail.sender
EMAIL_TIMEOUT = 30

# Search

DEFAULT_MEANING_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MEANING_MODEL = env.model_source("EVENTSITE_MEANING_MODEL", DEFAULT_MEANING_MODEL)

# Chat

OPENAI_API_KEY = env.text("OPENAI_API_KEY")
OPENAI_BASE_URL = env.web_address("OPENAI_BASE_URL")
OPENAI_MODEL = env.text("OPENAI_MODEL", "gpt-6-luna")
MODEL_PROVIDER = env.choice("EVENTSITE_MODEL_PROVIDER", *PROVIDERS)
if MODEL_PROVIDER and PROVIDERS[MODEL_PROVIDER].needs_own_address and not OPENAI_BASE_URL:
    raise ImproperlyConfigured(f"OPENAI_BASE_URL must be set, in the form {PROVIDERS[MODEL_PROVIDER].address}.")
MODEL_API = env.choice("EVENTSITE_MODEL_API", "chat", "responses")
MODEL_CONTEXT_TOKENS = env.whole_number("EVENTSITE_MODEL_CONTEXT", default=0, least=0)
MODEL_PARAMETERS = env.json_object("EVENTSITE_MODEL_PARAMETERS")
if MODEL_PARAMETERS.keys() & OWN_PARAMETERS:
    raise ImproperlyConfigured(f"EVENTSITE_MODEL_PARAMETERS may hold none of {', '.join(OWN_PARAMETERS)}.")
HEAD_START = env.switch("EVENTSITE_HEAD_START", default=True)
MODEL_TIMEOUT_SECONDS = env.whole_number("EVENTSITE_MODEL_TIMEOUT", default=30, most=3600)
FLOW_TIMEOUT_SECONDS = env.whole_number("EVENTSITE_FLOW_TIMEOUT", default=20, most=3600)
DAILY_TOKEN_BUDGET = env.whole_number("EVENTSITE_DAILY_TOKENS", default=2_000_000, least=0)
DAILY_TOKENS_PER_ADDRESS = env.whole_number("EVENTSITE_DAILY_TOKENS_PER_ADDRESS", default=DAILY_TOKEN_BUDGET // 20 or 1)
CONVERSATION_DAYS = env.whole_number("EVENTSITE_CONVERSATION_DAYS", default=30, most=36_500)
AGENT_MODULES = env.items("EVENTSITE_AGENT_MODULES")

# Database

PRIVATE_CLUSTER = None if env.text("DATABASE_URL") else Cluster(DATA_DIR / "postgres")
_database = PRIVATE_CLUSTER.django_settings() if PRIVATE_CLUSTER else env.database("DATABASE_URL")
DATABASES = {
    "default": {
        **_database,
        "ENGINE": "eventsite.server.postgres",
        "OPTIONS": {
            "connect_timeout": 5,
            "keepalives_idle": 30,
            **_database.get("OPTIONS", {}),
            "pool": {"min_size": 1, "max_size": 12, "timeout": 10, "reconnect_timeout": 3, "num_workers": 1},
        },
    },
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Django

INSTALLED_APPS = [
    "eventsite",
    "events",
    "chat",
    "pgtrigger",
    "eventsite.admin_site.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "eventsite.lib.transfers.PublicPageMiddleware",
    "eventsite.lib.middleware.ContentSecurityPolicyMiddleware",
    "eventsite.lib.middleware.DatabaseOutageMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "eventsite.lib.languages.choice.LanguageMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "eventsite.lib.uploads.UploadPermitMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

ROOT_URLCONF = "eventsite.urls"
ASGI_APPLICATION = "eventsite.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # The wheel carries these inside the eventsite app instead.
        "DIRS": [CHECKOUT / "templates"] if (CHECKOUT / "manage.py").exists() else [],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "eventsite.context_processors.site_settings",
            ],
        },
    },
]

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

LANGUAGE_CODE = "en"
LOCALE_DIR = CHECKOUT / "eventsite" / "locale"
LOCALE_PATHS = [compiled_catalogues(LOCALE_DIR)]
# Django has words in many more, but a page in English must not claim to be in one of them.
LANGUAGES = [
    (code, name)
    for code, name in global_settings.LANGUAGES
    if code.startswith("en") or (LOCALE_DIR / to_locale(code)).is_dir()
]
TIME_ZONE = env.time_zone("EVENTSITE_TIME_ZONE")

STATIC_URL = "/static/"
MEDIA_URL = "/media/"
MEDIA_ROOT = DATA_DIR / "uploads"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "discreet": {
            "class": "eventsite.lib.logs.DiscreetFormatter",
            "format": "{asctime} {levelname} {name}: {message}",
            "style": "{",
        },
    },
    "filters": {"faults": {"()": "django.utils.log.CallbackFilter", "callback": logs.is_a_fault}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR", "filters": ["faults"]},
        "psycopg.pool": {"level": "ERROR"},
    },
}
