import pytest

from tests.paid import Paid


@pytest.fixture
def paid(club):
    return Paid(club)
