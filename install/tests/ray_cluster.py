"""ray_cluster.py PHOTOS KEYWORDS: indexes on two workers, kills one in mid-shard, and prints what came of it."""

import json
import sys
import threading
import time
from pathlib import Path

import ray
from ray.cluster_utils import Cluster

import wherein


def contents(library):
    photos = sorted(Path(sys.argv[1]).iterdir())
    shown = [library.photo(path) for path in photos]
    return [
        {**photo.to_dict(), "id": None, "pixels": [int(found.mask.sum()) for found in photo.objects]} for photo in shown
    ]


def kill_when_busy(cluster, node, first_shard_done, killed):
    first_shard_done.wait()
    while ray._private.state.available_resources_per_node()[node.node_id].get("CPU", 0) > 0:
        time.sleep(0.02)
    cluster.remove_node(node, allow_graceful=False)
    killed.set()


small = {"object_store_memory": 100_000_000, "node_ip_address": "127.0.0.1"}
cluster = Cluster(initialize_head=True, head_node_args={"num_cpus": 0, "include_dashboard": False, **small})
try:
    doomed, _ = (cluster.add_node(num_cpus=1, **small) for _ in range(2))
    ray.init(address=cluster.address, _node_ip_address="127.0.0.1", log_to_driver=False)
    first_shard_done, killed = threading.Event(), threading.Event()
    threading.Thread(target=kill_when_busy, args=(cluster, doomed, first_shard_done, killed), daemon=True).start()
    killed_midway = False

    def watch(stage, done, total):
        global killed_midway
        if stage == "Perceiving" and done > 0:
            first_shard_done.set()
            killed_midway |= killed.is_set() and done < total

    spread = wherein.Library("spread")
    report = wherein.index_on_ray(spread, *sys.argv[1:], progress=watch)
    again = wherein.index_on_ray(spread, *sys.argv[1:])
finally:
    ray.shutdown()
    cluster.shutdown()

single = wherein.Library("single")
single.index(*sys.argv[1:])
outcome = {"killed_midway": killed_midway, "report": report, "again": again}
print(json.dumps({**outcome, "spread": contents(spread), "single": contents(single)}))
