"""Mailing links that reset a password, without telling which addresses have an account.

A request only asks the mail server whether it would take a message, which is the same work for any
address. The accounts are looked up, and the mail is sent and counted, in another thread.
"""

import logging
import random
import smtplib
import time
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

from django.conf import settings
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.auth.tokens import default_token_generator
from django.core import mail
from django.core.mail.message import sanitize_address
from django.db import close_old_connections
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.http import urlsafe_base64_encode

from games.accounts.limits import RESET_MAILS, TooManyError

logger = logging.getLogger(__name__)

# Anyone can give any address to any number of accounts, and each would get a mail.
MAX_ACCOUNTS = 5
# Mail that is made at once slows the answer measurably. It waits one to three times this.
PAUSE_SECONDS = 0.5

sender = ThreadPoolExecutor(1, thread_name_prefix="mail")


def server_takes_mail_for(email: str) -> bool:
    try:
        with mail.get_connection() as backend:
            if isinstance(smtp := getattr(backend, "connection", None), smtplib.SMTP):
                _try_envelope(smtp, email)
    except (OSError, ValueError) as error:
        logger.error("No reset link can be sent: %r", error)
        return False
    return True


def send_links_soon(email: str, request: HttpRequest) -> None:
    site = {"scheme": request.scheme, "host": request.get_host()}
    due = time.monotonic() + PAUSE_SECONDS * random.uniform(1, 3)

    def send() -> None:
        time.sleep(max(due - time.monotonic(), 0))
        try:
            close_old_connections()
            _send_links(email, site)
        except TooManyError:
            pass  # The page gives the limit. To say that it was met would give the account away.
        except Exception:
            logger.exception("A reset link was not sent.")
        finally:
            close_old_connections()

    sender.submit(send)


def _try_envelope(smtp: smtplib.SMTP, email: str) -> None:
    """A server refuses a sender, or to relay, before it is given the message."""
    smtp.ehlo_or_helo_if_needed()
    for command, address in ((smtp.mail, settings.DEFAULT_FROM_EMAIL), (smtp.rcpt, email)):
        code, reply = command(sanitize_address(address, settings.DEFAULT_CHARSET))
        if code >= 400:
            raise smtplib.SMTPResponseException(code, reply)


def _send_links(email: str, site: dict[str, str | None]) -> None:
    # Spellings that Django takes for the same address count as one.
    mailbox = unicodedata.normalize("NFKC", email).casefold()
    RESET_MAILS.check(mailbox)
    for number, user in enumerate(islice(PasswordResetForm().get_users(email), MAX_ACCOUNTS)):
        uid = urlsafe_base64_encode(str(user.pk).encode())
        token = default_token_generator.make_token(user)
        context = {"user": user, "uid": uid, "token": token, **site}
        body = render_to_string("accounts/reset_mail.txt", context)
        mail.send_mail("Reset your advsearch password", body, None, [user.email])
        if number == 0:
            RESET_MAILS.spend(mailbox)
