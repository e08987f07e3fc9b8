"""The failures that a person must settle. Any other is an `UnreachableError`, and may pass."""

from tilewright.errors import InputError


class ServerLoginError(InputError):
    """Logging in failed, because the server did not trust the user or the user the server."""


class LoginRefusedError(ServerLoginError):
    """The server did not accept the user name with the password or any key."""


class HostKeyError(ServerLoginError):
    """An SFTP server's key has not been confirmed, or is not the one that was."""

    def __init__(self, host: str, fingerprint: str, *, has_changed: bool) -> None:
        super().__init__(
            f"the key of {host} has changed to {fingerprint}, so another computer may be posing "
            "as it. Nothing was sent. Ask whoever runs the server whether they changed the key"
            if has_changed
            else f"the key of {host} is not known here. Its fingerprint is {fingerprint}"
        )
        self.fingerprint, self.has_changed = fingerprint, has_changed


class OtherSiteError(InputError):
    """The folder holds another site that Tilewright made, which the user may choose to replace."""
