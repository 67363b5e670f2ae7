"""Asking for a reset link, with a mail server of the test's own that fails in each way."""

import re
import socket
import threading
from socketserver import StreamRequestHandler, ThreadingTCPServer

import pytest
from django.test import Client

from games.accounts import limits, reset_mail

pytestmark = pytest.mark.django_db(transaction=True)

KNOWN, UNKNOWN = "ada@example.org", "bob@example.org"
PATIENCE = 30


class Conversation(StreamRequestHandler):
    def handle(self):
        self.reply("greeting", 220)
        for line in self.rfile:
            command = line[:4].decode().upper()
            if command == "DATA":
                self.reply(command, 354)
                message = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.may_answer.wait(PATIENCE)
                if self.server.refuses != "message":
                    self.server.messages.append(message.decode())
                self.reply("message", 250)
            else:
                self.reply(command, 221 if command == "QUIT" else 250)

    def reply(self, step, code):
        self.wfile.write(b"%d so be it\r\n" % (554 if step == self.server.refuses else code))


@pytest.fixture(autouse=True)
def mail_at_once():
    """Not here."""


@pytest.fixture
def server(settings, user):
    with ThreadingTCPServer(("127.0.0.1", 0), Conversation) as server:
        server.daemon_threads = True
        server.refuses, server.messages, server.may_answer = None, [], threading.Event()
        server.may_answer.set()
        settings.SENDS_MAIL = True
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.may_answer.set()
        finish_sending()
        server.shutdown()


def finish_sending():
    reset_mail.sender.submit(lambda: None).result(PATIENCE)


def ask(email):
    """The answer, less what differs for every visitor."""
    answer = Client().post("/accounts/reset/", {"email": email}, follow=True)
    return answer.status_code, re.sub(r"\b\w{64}\b", "", answer.text).replace(email, "")


@pytest.mark.parametrize("step", ["greeting", "MAIL", "RCPT"])
def test_a_server_that_refuses_is_reported_alike_for_any_address(server, step):
    server.refuses = step
    status, page = ask(KNOWN)
    assert (status, "No link was sent" in page) == (503, True)
    assert ask(UNKNOWN) == (status, page)


def test_so_is_a_server_that_is_down(server, settings):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.EMAIL_PORT = deaf.getsockname()[1]
        assert "No link was sent" in ask(KNOWN)[1]
        assert ask(KNOWN) == ask(UNKNOWN)


@pytest.mark.parametrize("step", ["greeting", "MAIL", "RCPT", "message"])
def test_failed_sends_use_up_no_tries_and_no_run_of_answers_gives_an_account_away(server, step):
    server.refuses = step
    assert [ask(UNKNOWN) for _ in range(4)] == [ask(KNOWN) for _ in range(4)]
    finish_sending()
    server.refuses = None
    assert [ask(UNKNOWN) for _ in range(4)] == [ask(KNOWN) for _ in range(4)]
    finish_sending()
    assert [f"To: {KNOWN}" in message for message in server.messages] == [True] * 3


def test_a_refusal_costs_the_network_none_of_its_allowance(server):
    limits.RESETS.spend("127.0.0.1", limits.RESETS.most - 1)
    server.refuses = "greeting"
    assert [ask(KNOWN)[0] for _ in range(2)] == [503, 503]
    server.refuses = None
    assert [ask(KNOWN)[0] for _ in range(2)] == [200, 429]


def test_a_message_that_is_refused_after_the_answer_is_logged(server, caplog):
    server.refuses = "message"
    assert "on its way" not in ask(KNOWN)[1]
    finish_sending()
    assert "A reset link was not sent" in caplog.text


def test_the_answer_waits_neither_for_the_account_nor_for_its_mail(
    server, django_assert_num_queries
):
    server.may_answer.clear()
    with django_assert_num_queries(0):
        assert "Check your mail" in ask(KNOWN)[1]
    assert server.messages == []
    server.may_answer.set()
    finish_sending()
    assert len(server.messages) == 1
