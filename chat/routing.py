from django.urls import path

from chat.flows.consumer import WorkerConsumer
from chat.socket.consumer import ChatConsumer

websocket_urlpatterns = [
    path("ws/chat/", ChatConsumer.as_asgi()),
    path("ws/flows/", WorkerConsumer.as_asgi()),
]
