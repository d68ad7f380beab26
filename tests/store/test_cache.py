"""Once a write has returned, no process serves a cache entry that it invalidated."""

from service.store.cache import Cache, CacheEntry, publish_invalidation, wait_for_lease_expiry
from tests.forked_node import ForkedNode


def invalidate_topics(database, *topics):
    with database.begin_write() as connection:
        publish_invalidation(connection, *topics)
    wait_for_lease_expiry()


def get_or_load(cache, key, value, size=0):
    return cache.get_or_load(key, lambda: CacheEntry(value, key, size))


def test_an_invalidation_affects_only_its_topic(database):
    cache = Cache(database, 10**6)
    assert (get_or_load(cache, "a", "old"), get_or_load(cache, "b", "old")) == ("old", "old")
    invalidate_topics(database, "a")
    assert (get_or_load(cache, "a", "new"), get_or_load(cache, "b", "new")) == ("new", "old")


def test_more_invalidations_than_the_log_retains_clear_the_cache(database):
    cache = Cache(database, 10**6)
    get_or_load(cache, "a", "old")
    invalidate_topics(database, "a", *map(str, range(500)))
    assert get_or_load(cache, "a", "new") == "new"


def test_a_value_invalidated_while_loading_is_not_cached(database):
    cache = Cache(database, 10**6)

    def load_during_invalidation():
        invalidate_topics(database, "a")
        return CacheEntry("old", "a")

    cache.get_or_load("a", load_during_invalidation)
    assert get_or_load(cache, "a", "new") == "new"


def test_the_oldest_entries_are_evicted_first(database):
    cache = Cache(database, 250_000)
    for key in "abc":
        get_or_load(cache, key, "old", 100_000)
    assert [get_or_load(cache, key, "new") for key in "cba"] == ["old", "old", "new"]


def test_every_node_sees_a_write_as_soon_as_it_returns(database_url, tmp_path):
    with (
        ForkedNode(database_url, tmp_path, train_workers=0) as writer,
        ForkedNode(database_url, tmp_path, train_workers=0) as reader,
    ):

        def get_serving_id(ref):
            return reader.http.post("/predict", json={"model": ref, "X": [1]}).json().get("model")

        previous_id = None
        for _ in range(5):
            model_id = writer.train(name="m", X=[[1]], y=[1])["id"]
            assert get_serving_id("m") == get_serving_id(model_id) == model_id
            writer.http.put("/models/m/aliases/live")
            assert get_serving_id("m@live") == model_id
            if previous_id:
                writer.http.delete(f"/models/{previous_id}")
                assert get_serving_id(previous_id) is None
            previous_id = model_id
