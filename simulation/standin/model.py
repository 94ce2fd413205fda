"""A language model's server on loopback. It is as strict about a request as OpenAI is."""

import asyncio
import json
import random
import re

from aiohttp import web

from simulation.standin.site import Site

NOTHING = {
    "suggestions": {"need": "", "wishes": [], "groups": []},
    "verdicts": lambda call: dict.fromkeys(_schema(call)["properties"], 0),
    "answer": {"answer": ""},
    "corrections": {"corrections": []},
}
_KEYWORDS = {"type", "properties", "required", "additionalProperties", "items", "enum"}


class Model(Site):
    """`replies` has, by a schema's name, the JSON to give, raw text, a response, or a function of
    the request that returns one of those. No call is answered while `is_free` is clear."""

    def __init__(self):
        super().__init__()
        self.replies = dict(NOTHING)
        self.calls = []
        self.is_free = asyncio.Event()
        self.is_free.set()
        self.pages = {
            "/v1/chat/completions": self._complete,
            "/v1/audio/transcriptions": self._transcribe,
        }

    @property
    def address(self):
        return f"{self.url}/v1"

    @property
    def told(self):
        """All that it was ever sent."""
        return json.dumps(self.calls, ensure_ascii=False, default=str)

    async def _complete(self, request):
        call = await request.json()
        shape = call["response_format"]["json_schema"]
        assert call["response_format"]["type"] == "json_schema" and shape["strict"]
        assert re.fullmatch(r"[\w-]{1,64}", shape["name"]) and shape["schema"]["type"] == "object"
        _check(shape["schema"])
        reply = await self._reply(shape["name"], call)
        if isinstance(reply, web.Response):
            return reply
        message = {"content": reply if isinstance(reply, str) else json.dumps(reply)}
        usage = {"prompt_tokens": 500, "completion_tokens": 50}
        return web.json_response({"choices": [{"message": message}], "usage": usage})

    async def _transcribe(self, request):
        form = {
            part.name: (part.filename, await part.read())
            async for part in await request.multipart()
        }
        assert form["file"][0].endswith(".ogg")
        reply = await self._reply("transcript", {name: bytes(x) for name, (_, x) in form.items()})
        return reply if isinstance(reply, web.Response) else web.json_response({"text": reply})

    async def _reply(self, name, call):
        self.calls.append(call)
        await self.is_free.wait()
        reply = self.replies[name]
        return reply(call) if callable(reply) else reply


class PoorModel(Model):
    """It takes up to `seconds`, and then fails or talks nonsense as often as it helps."""

    def __init__(self, seed, seconds, suggestions):
        super().__init__()
        self._dice, self._seconds = random.Random(seed), seconds
        self.replies["suggestions"] = suggestions

    async def _reply(self, name, call):
        await asyncio.sleep(self._dice.uniform(0, self._seconds))
        good = await super()._reply(name, call)
        return self._dice.choice([good, good, web.Response(status=500), '{"need": "For'])


def _schema(call):
    return call["response_format"]["json_schema"]["schema"]


def _check(schema):
    assert schema.keys() <= _KEYWORDS
    assert not any(set(str(choice)) & set('"\n') for choice in schema.get("enum", ()))
    if schema["type"] == "object":
        assert schema["additionalProperties"] is False
        assert schema["required"] == list(schema["properties"])
    for part in [*schema.get("properties", {}).values(), *filter(None, [schema.get("items")])]:
        _check(part)
