import gc

from hypothesis import HealthCheck, settings

# Elsewhere, a test that takes over three seconds is marked by hand.
SLOW_FOLDERS = {"browser", "releases"}

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")

# As the command does. Collecting as often as Python would takes a large share of a test's time.
gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name in SLOW_FOLDERS:
            item.add_marker("slow")
