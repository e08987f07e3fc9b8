"""The database table of published sites."""

from sqlalchemy import Boolean, Column, Double, Integer, Table, Text

from tilewright.site.core.database.columns import metadata, required

publications = Table(
    "publications",
    metadata,
    Column("kind", Text, primary_key=True),  # event, club or ratings
    Column("subject", Text, primary_key=True),  # the id of the event, club or list
    required("protocol", Text),
    required("host", Text),
    required("port", Integer),
    required("username", Text),
    required("folder", Text),
    required("password", Text),  # as typed, then any private key from line 2. No backup has it
    required("host_key", Text),
    required("automatic", Boolean),
    required("confirmed", Boolean),  # false in a backup, so a restored site waits for its owner
    required("revision", Text),  # a new random id whenever any of the above is set
    required("requested", Integer),  # how many times it has been asked for
    required("served", Integer),  # how many of those requests have been met
    required("version", Text),  # of the subject, when it was last published whole
    required("files_digest", Text),  # of its attached files, at the same time
    Column("succeeded", Double),
    required("sent", Integer),  # files, in the last attempt that did not fail
    required("waiting", Integer),  # files that a long upload has yet to send
    required("problem", Text),  # why the last attempt failed, if it did
    Column("worker", Text),  # the server process that publishes it
)
