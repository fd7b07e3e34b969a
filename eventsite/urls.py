from django.contrib import admin
from django.urls import include, path

from eventsite import views
from eventsite.admin.login import login
from eventsite.admin.passwords import NewPasswordView, forgotten_password

admin.autodiscover()

urlpatterns = [
    path("healthz", views.health, name="health"),
    path("media/<path:name>", views.upload, name="upload"),
    path("metrics", views.metrics, name="metrics"),
    path("admin/login/", login),
    path("admin/password/forgotten/", forgotten_password, name="admin_password_reset"),
    path("admin/password/<uidb64>/<token>/", NewPasswordView.as_view(), name="password_reset_confirm"),
    path("admin/", admin.site.urls),
    path("api/", include("events.api.urls")),
    path("", include("events.pages.urls")),
    path("", include("chat.pages.urls")),
    path("", include("chat.api.urls")),
]
