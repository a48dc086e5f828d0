"""Settings shared by all the tests."""

from hypothesis import settings

# Property tests draw the same examples on every run, and are never timed.
# For more of them: pytest -m hypothesis --hypothesis-profile thorough
settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=15)
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=100)
settings.register_profile("long", settings.get_profile("quick"), max_examples=2000)
settings.load_profile("quick")
