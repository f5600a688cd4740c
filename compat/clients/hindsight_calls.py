"""Makes each call that the manual lists. The client checks every reply against models made from Hindsight's schema."""

import asyncio
import os

from hindsight_client import Hindsight
from hindsight_client_api.exceptions import ApiException
from hindsight_client_api.models import UpdateDocumentRequest

loop = asyncio.new_event_loop()
asyncio.set_event_loop(loop)
wait = loop.run_until_complete

with Hindsight(base_url=os.environ["CAIRN_URL"], api_key=os.environ["CAIRN_API_KEY"]) as client:
    wait(client.monitoring.health_endpoint_health_get())
    assert client.get_version().features.store_document_text

    client.create_bank("other")
    assert client.create_bank("team", mission="Help").mission == "Help"
    assert wait(client.banks.get_bank_profile("team")).disposition.empathy == 3
    assert wait(client.banks.list_banks()).total == 2
    assert [bank.bank_id for bank in wait(client.banks.list_banks(limit=1, offset=1)).banks] == ["team"]
    assert [bank.bank_id for bank in wait(client.banks.list_banks(q="OTH")).banks] == ["other"]

    blocks = [{"type": "text", "text": "Ada lives in Oslo"}, {"type": "text", "text": "She has a cat"}]
    item = {"content": blocks, "timestamp": "2024-01-15 10:30:00", "document_id": "ada", "tags": ["a"]}
    operation = client.retain_batch("team", [item], retain_async=True).operation_id
    assert wait(client.operations.get_operation_status("team", operation)).status == "completed"
    [found] = client.recall("team", "Where does Ada live?", tags=["a"]).results
    assert (found.text, found.mentioned_at) == ("Ada lives in Oslo\n\nShe has a cat", "2024-01-15T10:30:00.000Z")
    assert client.list_memories("team").total == 1

    image = {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": "AA=="}}
    try:
        client.retain_batch("team", [{"content": [image]}])
        raise AssertionError("an image was taken")
    except ApiException as error:
        assert error.status == 422 and "no images" in str(error), error

    wait(client.documents.update_document("team", "ada", UpdateDocumentRequest(tags=["b"])))
    assert wait(client.documents.get_document("team", "ada")).tags == ["b"]
    assert [document.id for document in wait(client.documents.list_documents("team")).items] == ["ada"]
    assert wait(client.documents.delete_document("team", "ada")).memory_units_deleted == 1

    client.create_mental_model("team", "Homes", "Who lives where?", id="homes")
    assert client.list_mental_models("team").total == 1
    assert client.update_mental_model("team", "homes", name="Places").name == "Places"
    assert client.get_mental_model("team", "homes").source_query == "Who lives where?"
    assert client.refresh_mental_model("team", "homes").status == "queued"
    assert client.clear_mental_model("team", "homes").content == ""
    client.delete_mental_model("team", "homes")
    assert client.delete_bank("team").success
