import pytest

from tests.lessons.words import Words


@pytest.fixture
def words(request):
    """The words of the lesson that the test is named after."""
    held = Words(request.node.originalname.removeprefix("test_"))
    failures = request.session.testsfailed
    yield held
    if request.session.testsfailed == failures:
        assert [held.text[max(at - 20, 0) : at + 20] for at in held.unheld] == []
        assert held.answered
