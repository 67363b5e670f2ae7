import pytest

from games.models import User

pytestmark = pytest.mark.django_db


def test_the_home_page_offers_the_visitors_unfinished_games(client, guest, logged_game):
    unfinished = logged_game(guest)
    logged_game(guest, outcome=1)
    logged_game(User.create_guest())
    page = client.get("/").text
    assert page.count(">Resume<") == 1
    assert f'href="{unfinished.get_absolute_url()}"' in page


def test_a_card_shows_the_saved_difficulty(client):
    assert "Level 5" not in client.get("/").text
    client.post("/difficulty/connect4/", {"level": "5"}, follow=True)
    assert client.get("/").text.count("Level 5") == 1
