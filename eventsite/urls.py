from django.contrib import admin
from django.urls import include, path

from eventsite import views
from eventsite.admin.login import login

admin.autodiscover()

urlpatterns = [
    path("healthz", views.health, name="health"),
    path("media/<path:name>", views.upload, name="upload"),
    path("metrics", views.metrics, name="metrics"),
    path("admin/login/", login),
    path("admin/", admin.site.urls),
    path("api/", include("events.api.urls")),
    path("", include("events.pages.urls")),
    path("", include("chat.pages.urls")),
    path("", include("chat.api.urls")),
]
