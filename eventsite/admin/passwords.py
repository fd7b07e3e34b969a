"""The pages on which staff choose a password, after forgetting theirs or on an invitation."""

from typing import Any

from asgiref.sync import async_to_sync
from django.contrib import admin, messages
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse_lazy
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from eventsite import mail
from eventsite.lib.addresses import address_of
from eventsite.lib.limits import Limit
from eventsite.mail.passwords import post_password_link

HOUR = 60 * 60
BY_ADDRESS = Limit("password-reset-address", 20, HOUR)
BY_ACCOUNT = Limit("password-reset-account", 3, HOUR)


@never_cache
def forgotten_password(request: HttpRequest) -> HttpResponse:
    """The answer is the same whether or not an account has the address."""
    form, status = PasswordResetForm(request.POST or None), 200
    if mail.is_set_up() and form.is_valid():
        if async_to_sync(BY_ADDRESS.allow)(address_of(request)):
            for user in form.get_users(form.cleaned_data["email"]):
                if user.is_staff and async_to_sync(BY_ACCOUNT.allow)(str(user.pk)):
                    post_password_link("password_reset", user)
            messages.success(request, _("If an account has that address, a link is on its way to it."))
            return redirect("admin:login")
        form.add_error("email", _("Too many tries. Try again in an hour."))
        status = 429
    context = {**admin.site.each_context(request), "title": _("Forgotten password"), "form": form}
    context["has_mail"] = mail.is_set_up()
    return TemplateResponse(request, "admin/eventsite/forgotten_password.html", context, status=status)


class NewPasswordView(PasswordResetConfirmView):
    template_name = "admin/eventsite/new_password.html"
    success_url = reverse_lazy("admin:index")
    post_reset_login = True

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return admin.site.each_context(self.request) | super().get_context_data(**kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(self.request, _("Your password is set. Your username is %s.") % form.user)
        return super().form_valid(form)
