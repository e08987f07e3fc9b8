import pytest
from distributed import LocalCluster

from tilewright.errors import UnreachableError
from tilewright.lab.cluster import Cluster


def test_work_for_a_scheduler_that_has_gone_names_it():
    local = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None}
    with LocalCluster(n_workers=0, processes=False, **local) as scheduler:
        address = scheduler.scheduler_address
        cluster = Cluster(address)
        cluster.close()  # as Dask closes a client whose scheduler is lost
    with pytest.raises(UnreachableError, match=address):
        cluster.prepare(max)
