import stat
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

from federation.operations.hosting.data_folder import secret_key


@pytest.mark.parametrize("mode", [0o755, 0o750, 0o777])
@pytest.mark.parametrize("is_in_use", [False, True])
def test_an_existing_data_folder_is_closed_to_other_users(tmp_path, mode, is_in_use):
    if is_in_use:
        secret_key(tmp_path)
    tmp_path.chmod(mode)
    secret_key(tmp_path)
    assert stat.S_IMODE(tmp_path.stat().st_mode) == 0o700


def test_a_folder_that_everyone_shares_is_refused_and_left_as_it_is(tmp_path):
    tmp_path.chmod(0o1777)
    with pytest.raises(ImproperlyConfigured, match="Set DENGJI_HOME"):
        secret_key(tmp_path)
    assert stat.S_IMODE(tmp_path.stat().st_mode) == 0o1777 and not list(tmp_path.iterdir())


def test_an_open_folder_of_another_user_is_refused(tmp_path, monkeypatch):
    def not_the_owner(path, mode):
        raise PermissionError

    tmp_path.chmod(0o777)
    monkeypatch.setattr(Path, "chmod", not_the_owner)
    with pytest.raises(ImproperlyConfigured, match="Set DENGJI_HOME"):
        secret_key(tmp_path)
