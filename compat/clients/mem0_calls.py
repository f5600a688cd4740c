"""Uses Cairn through Mem0's Python client, for two users."""

import os

from mem0 import MemoryClient
from mem0.client.types import AddMemoryOptions, DeleteAllMemoryOptions
from mem0.exceptions import MemoryNotFoundError, ValidationError

client = MemoryClient(api_key=os.environ["CAIRN_API_KEY"], host=os.environ["CAIRN_URL"])


def texts(reply):
    return [found["memory"] for found in reply["results"]]


def raises(kind, call):
    try:
        call()
    except kind as error:
        return str(error)
    raise AssertionError(f"no {kind.__name__}")


cities = {"ada": "Oslo", "o'bob/1": "Lima"}
ids = {}
for user, city in cities.items():
    chat = [{"role": "user", "content": f"I live in {city}"}, {"role": "assistant", "content": "Noted"}]
    added = client.add(chat, user_id=user, metadata={"topic": "home"})
    assert "no LLM" in added["message"], added
    ids[user] = added["results"][0]["id"]

for user, city in cities.items():
    mine = {"user_id": user}
    assert texts(client.search("live in Oslo or Lima", filters=mine, top_k=5)) == [f"I live in {city}"]
    assert texts(client.get_all(filters={"AND": [mine]}, page=1, page_size=10)) == [f"I live in {city}"]
    client.update(ids[user], text=f"I left {city}")
    found = client.get(ids[user])
    assert (found["memory"], found["user_id"], found["metadata"]) == (f"I left {city}", user, {"topic": "home"})
    assert [change["event"] for change in client.history(ids[user])] == ["ADD", "UPDATE"]

assert "colour" in raises(ValidationError, lambda: client.get_all(filters={"user_id": "ada", "colour": "red"}))
assert [entity["name"] for entity in client.users()["results"]] == list(cities)

client.delete(ids["ada"])
raises(MemoryNotFoundError, lambda: client.get(ids["ada"]))
assert client.history(ids["ada"])[-1]["event"] == "DELETE"
client.batch_update([{"memory_id": ids["o'bob/1"], "text": "I am back"}])
assert texts(client.get_all(filters={"user_id": "*"})) == ["I am back"]
client.delete_all(DeleteAllMemoryOptions(filters={"user_id": "o'bob/1"}))
assert client.get_all(filters={"user_id": "*"})["count"] == 0

client.add("A window seat", AddMemoryOptions(filters={"user_id": "ada", "run_id": "trip", "agent_id": "bot"}))
assert texts(client.search("seat", filters={"user_id": "ada", "run_id": "trip"})) == ["A window seat"]
client.reset()
assert client.users()["count"] == 0
