from django.urls import path, re_path

from chat.api import completions, inquire, models
from chat.api.endpoint import unknown_path
from chat.api.mcp.endpoint import mcp

urlpatterns = [
    path("v1/chat/completions", completions.chat_completions, name="v1-chat-completions"),
    path("v1/models", models.list_models, name="v1-models"),
    path("v1/models/<str:name>", models.one_model, name="v1-model"),
    re_path("^v1/", unknown_path, name="v1-unknown"),
    path("api/inquire", inquire.inquire, name="api-inquire"),
    path("mcp", mcp, name="mcp"),
]
