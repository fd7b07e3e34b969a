from django.contrib import admin
from django.urls import include, path

from eventsite import views

urlpatterns = [
    path("healthz", views.health, name="health"),
    path("media/<path:name>", views.upload, name="upload"),
    path("admin/", admin.site.urls),
    path("api/", include("events.api.urls")),
    path("", include("events.pages.urls")),
    path("", include("chat.pages.urls")),
    path("", include("chat.api.urls")),
]
