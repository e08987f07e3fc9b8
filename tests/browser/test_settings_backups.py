"""Settings shows the site's own backups, and downloads one."""

import zipfile

import pytest

from tilewright.site.backups.service import BackupService


@pytest.mark.slow
def test_the_owner_sees_why_a_backup_failed_and_then_that_one_was_made(host, new_tab):
    with pytest.MonkeyPatch.context() as patch, pytest.raises(OSError, match="room"):
        patch.setattr("tilewright.site.backups.service.room_needed", lambda _: 1 << 60)
        host.site[BackupService].make_if_due()
    tab = new_tab(host, person=host.owner(), phone=True)
    tab.page.goto("/settings")
    tab.shows("#backups [role=alert]", "too little room")
    host.site[BackupService].make_if_due()
    tab.page.reload()
    tab.shows("#backups li", "Latest")
    tab.check_access()
    with tab.page.expect_download() as download:
        tab.press("Download a backup")
    with zipfile.ZipFile(download.value.path()) as backup:
        assert "site.db" in backup.namelist()
