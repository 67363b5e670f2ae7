import pytest

from tests.games.classes.school import School


@pytest.fixture
def school(db):
    return School()


@pytest.fixture
def ada(school):
    return school.enrol("Ada", "s1")
