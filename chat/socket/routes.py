from django.urls import path

from chat.socket.consumer import ChatConsumer
from chat.socket.worker_consumer import WorkerConsumer

websocket_urlpatterns = [
    path("ws/chat/", ChatConsumer.as_asgi()),
    path("ws/flows/", WorkerConsumer.as_asgi()),
]
