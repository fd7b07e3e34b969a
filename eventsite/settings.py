"""Django settings. docs/settings.md describes each environment variable."""

from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext

from eventsite import env
from eventsite.postgres.cluster import Cluster

django_stubs_ext.monkeypatch()  # Lets annotations say ModelAdmin[Event].

CHECKOUT = Path(__file__).resolve().parent.parent
DATA_DIR = env.data_folder("EVENTSITE_DATA_DIR")
INDEX_DIR = DATA_DIR / "index"

# Addresses and security

DEBUG = env.switch("EVENTSITE_DEBUG", default=False)
SECRET_KEY = env.text("EVENTSITE_SECRET_KEY") or env.stored_secret(DATA_DIR / "secret_key")
PUBLIC_URL = env.web_address("EVENTSITE_PUBLIC_URL")
LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS = [*LOOPBACK_HOSTS, *env.items("EVENTSITE_ALLOWED_HOSTS")]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
TRUSTED_PROXIES = env.networks("EVENTSITE_TRUSTED_PROXIES")
RATE_LIMITS = env.switch("EVENTSITE_RATE_LIMITS", default=True)
PRIVATE_HOSTS_ALLOWED = env.items("EVENTSITE_ALLOW_PRIVATE_HOSTS")
REDIS_URL = env.text("REDIS_URL")

# Chat

OPENAI_API_KEY = env.text("OPENAI_API_KEY")
OPENAI_BASE_URL = env.web_address("OPENAI_BASE_URL")
OPENAI_MODEL = env.text("OPENAI_MODEL", "gpt-6-luna")
HEAD_START = env.switch("EVENTSITE_HEAD_START", default=True)
MODEL_TIMEOUT_SECONDS = env.whole_number("EVENTSITE_MODEL_TIMEOUT", default=30)
DAILY_TOKEN_BUDGET = env.whole_number("EVENTSITE_DAILY_TOKENS", default=2_000_000)
CONVERSATION_DAYS = env.whole_number("EVENTSITE_CONVERSATION_DAYS", default=30)
AGENT_MODULES = env.items("EVENTSITE_AGENT_MODULES")

# Database

PRIVATE_CLUSTER = None if env.text("DATABASE_URL") else Cluster(DATA_DIR / "postgres")
DATABASES = {"default": PRIVATE_CLUSTER.django_settings() if PRIVATE_CLUSTER else env.database("DATABASE_URL")}
DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
DATABASES["default"].setdefault("OPTIONS", {}).update(pool={"min_size": 1, "max_size": 12, "timeout": 10})
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Django

INSTALLED_APPS = [
    "eventsite",
    "events",
    "chat",
    "pgtrigger",
    "django.contrib.admin",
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
    "eventsite.middleware.ContentSecurityPolicyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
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
TIME_ZONE = env.time_zone("EVENTSITE_TIME_ZONE")

STATIC_URL = "/static/"
MEDIA_URL = "/media/"
MEDIA_ROOT = DATA_DIR / "uploads"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
}
