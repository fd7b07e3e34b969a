from django.urls import path
from django.views.i18n import JavaScriptCatalog

from chat.pages import views

urlpatterns = [
    path("", views.chat, name="chat"),
    path("chat/<str:agent>/", views.chat, name="agent-chat"),
    path("embed/", views.embedded_chat, name="embedded-chat"),
    path("widget.js", views.widget, name="widget"),
    path("translations.js", JavaScriptCatalog.as_view(packages=["chat"]), name="chat-translations"),
]
