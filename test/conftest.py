import os

from hypothesis import settings

from sal_ros.network import keep_on_loopback

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

keep_on_loopback()
os.environ["OMP_NUM_THREADS"] = "1"
