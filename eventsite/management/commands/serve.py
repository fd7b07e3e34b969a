import signal
from contextlib import ExitStack, suppress
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from eventsite.lib import database, limits, metrics
from eventsite.lib.encoder import wire
from eventsite.lib.errors import StartupError
from eventsite.server import listener, preparations
from eventsite.server.children import STOP_SIGNALS
from eventsite.server.first_admin import FIRST_ADMIN, create_first_admin
from eventsite.server.supervisor import Supervisor


class Command(BaseCommand):
    help = "Run the site: its database, search index, scheduled jobs and web workers."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="The address to listen on (default: %(default)s).")
        parser.add_argument("--port", type=int, default=8000, help="The port to listen on (default: %(default)s).")
        parser.add_argument("--workers", type=int, default=1, help="How many web processes (default: %(default)s).")
        parser.add_argument("--demo", action="store_true", help="Add invented events to try the site with.")

    def handle(self, *, host: str, port: int, workers: int, demo: bool, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise StartupError(f"--port must be between 0 and 65535, not {port}.")
        if workers < 1:
            raise StartupError(f"--workers must be at least 1, not {workers}.")
        host = host.strip("[]")
        for number in STOP_SIGNALS:
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # As under nohup.
                signal.signal(number, signal.default_int_handler)
        listener.raise_open_file_limit()
        listener.answer_to(host)

        with suppress(KeyboardInterrupt), listener.listen(host, port) as socket, ExitStack() as running:
            with preparations.opening_the_gazetteer():
                running.enter_context(database.ready())
                preparations.load_views()
            preparations.check_agent_modules()
            limits.open_store()  # Its file must be there before the disk can fill.
            listener.serve_at(listener.address_to_open(host, socket.getsockname()[1]))
            password = self.add_first_data(demo)  # Nothing may fail between this and showing the password.
            self.announce(settings.SERVED_URL, password)
            database.disconnect()  # Children must not inherit connections.
            with metrics.shared_between_processes(), wire.shared_between_processes():
                Supervisor(socket, workers).run()

    def add_first_data(self, demo: bool) -> str | None:
        with database.setting_up():
            if demo:
                from events.demo import add_demo_events

                add_demo_events()
            return create_first_admin()

    def announce(self, address: str, password: str | None) -> None:
        self.stdout.write(f"Chat:   {address}/\nEvents: {address}/events/\nAdmin:  {address}/admin/")
        self.stdout.write(f"Data:   {settings.DATA_DIR}")
        if password:
            self.stdout.write(f"\nLog in with these; they are shown only once.\n  Username: {FIRST_ADMIN}")
            self.stdout.write(f"  Password: {password}")
        self.stdout.write("\nPress Ctrl-C to stop.")
        self.stdout.flush()
