from django.db import transaction
from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods

from events.models import Event, Organiser
from events.pages.suggestions import guards
from events.pages.suggestions.form import SuggestionForm
from eventsite import mail
from eventsite.change_forms.kept_files import keep_files, restore_files
from eventsite.models import Receipt, SiteSettings

ORGANISERS_OFFERED = 300


@require_http_methods(["GET", "HEAD", "POST"])
@cache_control(private=True, no_cache=True)  # With no-store, Back would bring an empty form.
def suggest(request: HttpRequest) -> HttpResponse:
    if not SiteSettings.load().takes_suggestions:
        raise Http404
    if request.method != "POST":
        if "sent" in request.GET:
            return render(request, "events/suggestion_sent.html", {"has_mail": mail.is_set_up()})
        return _page(request, SuggestionForm())
    if not guards.may_try(request):
        form = SuggestionForm(request.POST)  # Without the picture, whose reading is the costly part.
        form.add_error(None, _("That was too many tries. Send it again in an hour, and choose any picture anew."))
        return _page(request, form, status=429)
    return _receive(request)


def _receive(request: HttpRequest) -> HttpResponse:
    files = [(file.name, file.size) for file in request.FILES.values() if not isinstance(file, list)]
    has_expired = restore_files(request)
    form, status = SuggestionForm(request.POST, request.FILES), 200
    if has_expired:
        form.add_error("picture", _("The file that you chose earlier is no longer here. Choose it again."))
    if form.is_valid() and (doubt := guards.doubt(request)):
        form.add_error(None, doubt)
    if form.is_valid():
        with transaction.atomic():
            receipt = Receipt.claim(request.path, sorted(request.POST.lists()), files)
            if not receipt.result and (refusal := guards.lack_of_room(request)):
                form.add_error(None, refusal)
                status = 429
            elif not receipt.result:
                receipt.result = form.save().pk
                receipt.save()
        if receipt.result:
            return redirect(f"{request.path}?sent")
    if "picture" in request.FILES and not form.has_error("picture"):
        if guards.may_keep_picture():
            keep_files(request, [form])
        else:
            form.add_error("picture", _("Choose the picture again."))
    return _page(request, form, status)


def _page(request: HttpRequest, form: SuggestionForm, status: int = 200) -> HttpResponse:
    public = Organiser.objects.filter(Exists(Event.objects.public().filter(organiser=OuterRef("pk"))))
    context = {
        "form": form,
        "ticket": guards.ticket_for(request),
        "organisers": public.order_by("name").values_list("name", flat=True)[:ORGANISERS_OFFERED],
    }
    return render(request, "events/suggestion_form.html", context, status=status)
