from engine import Settings, new_game
from engine.rules import tree
from games.lab import searches
from games.lab.links import explorer_url
from games.models import LabSearch


def test_a_page_and_the_job_of_its_search_read_the_tree_once(get, monkeypatch):
    position = new_game("tree", [[leaf, -leaf] for leaf in range(searches.SMALL_TREE // 5)])
    url, read = explorer_url(position, Settings(algorithm="alphabeta")), []

    def read_tree(text, reader=tree.read_tree):
        read.append(text)
        return reader(text)

    monkeypatch.setattr(tree, "read_tree", read_tree)
    assert get(url).status_code == 200
    assert LabSearch.objects.exists()
    assert read.count(position.start) == 1
