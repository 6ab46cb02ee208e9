"""Stopping worker processes never leaves a build waiting."""

import os
import subprocess
import sys

from rulewright.support.processes import worker_pool

# A worker is nearly always handing over a result when the pool is left.
LEAVES_EARLY = """
from rulewright.support.processes import worker_pool

for _ in range(5):
    with worker_pool(2) as pool:
        futures = [pool.submit(bytes, 20_000_000) for _ in range(20)]
        futures[1].result()
"""


def test_work_and_results_of_any_size_arrive():
    with worker_pool(1) as pool:
        assert pool.submit(str.upper, "é" * 200_000).result().take() == "É" * 200_000


def test_leaving_while_results_are_on_their_way(tmp_path):
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", LEAVES_EARLY], env=environment, timeout=120, check=True)
    assert list(tmp_path.iterdir()) == []
