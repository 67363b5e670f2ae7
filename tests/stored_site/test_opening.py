from tests.served_site import Visitor, served_site
from tests.stored_site import stored


def test_a_database_of_the_first_release_is_migrated_and_opens_whole(tmp_path):
    stored.unpack(tmp_path / "data/advsearch.sqlite3")
    with served_site(tmp_path, DATABASE_URL="", ADVSEARCH_SECRET_KEY=stored.SECRET_KEY) as site:
        assert stored.faults_of(site) == []
        visitor = Visitor(site)
        assert visitor.post("/accounts/sign-in/", username="ada", password=stored.PASSWORD) == "/"
        assert visitor.post("/play/chess/start/").startswith("/games/")
    assert site.log.read_text() == ""
