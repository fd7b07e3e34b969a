from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("admin/", admin.site.urls),
    path("api/", include("events.api.urls")),
    path("", include("events.pages.urls")),
    path("", include("chat.pages.urls")),
    path("", include("chat.api.urls")),
]
