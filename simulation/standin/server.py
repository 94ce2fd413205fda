"""The stand-in's HTTP side, and the faults that can be injected into it."""

import asyncio
import inspect
import itertools
import json
import time
from collections import deque
from dataclasses import dataclass

from aiohttp import web

from simulation.standin.chats import BOT, Chat, File
from simulation.standin.feed import Feed
from simulation.standin.methods import Methods
from simulation.standin.people import Group, Person
from simulation.standin.rules import Mistake, Refusal

JSON_FIELDS = {"chat_id", "message_id", "message_thread_id", "offset", "limit", "timeout"}
JSON_FIELDS |= {"reply_markup", "media", "commands", "scope", "allowed_updates"}
JSON_FIELDS |= {"link_preview_options", "drop_pending_updates", "user_id"}


class Call(dict):
    """A request's parameters, with its `method`, its time (`at`) and its answer's `status`."""

    def __init__(self, method, parameters):
        super().__init__(parameters)
        self.method, self.at, self.status = method, time.monotonic(), None


@dataclass
class Fault:
    """Waits `delay`, then refuses, or carries the call out. `lose` cuts the connection
    "before" or "after" doing so."""

    method: str | None = None
    chat: int | None = None
    times: float = 1
    refusal: Refusal | None = None
    delay: float = 0
    lose: str | None = None


def too_many_requests(seconds):
    return Refusal(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)


class Telegram:
    token = "4242:AAHstand-in_secret0123456789abcdefghi"
    username = BOT["username"]

    def __init__(self):
        self.feed = Feed()
        self.chats = {}
        self.files = {}
        self.local_folder = None  # With one, it hands files over as a local Bot API server does.
        self.menus = {}  # (scope, language) -> {command: description}
        self.taps = {}  # Unanswered, by id.
        self.calls = deque(maxlen=20_000)
        self.mistakes = []  # Refusals that the bot brought on itself.
        self.faults = []
        self.chaos = lambda call: None  # May return a Fault for any call.
        self.ids = itertools.count(1)
        self._methods = Methods(self)
        self._people = {}

    async def __aenter__(self):
        app = web.Application(client_max_size=60 * 2**20)
        app.router.add_route("*", "/bot{token}/{method}", self._answer)
        app.router.add_get("/file/bot{token}/documents/{id}", self._download)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.01)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self.feed.close()
        await self._runner.cleanup()

    def person(self, id, language="en", name=None):
        if id not in self._people:
            self.chats[id] = Chat(id, "private")
            self._people[id] = Person(self, self.chats[id], language, name or f"Person {id}")
        return self._people[id]

    def group(self, id, title="Friends", people=None):
        """Without `people` it is a large group that hides its members."""
        chat = self.chats.setdefault(id, Chat(id, "group", title))
        if people is not None:
            chat.people = {person.id for person in people}
        return Group(self, chat)

    def store_file(self, name, content):
        file = File(f"file{next(self.ids)}", name, content)
        self.files[file.id] = file
        return file

    def fail(self, method, code, description="", *, chat=None, times=1, **parameters):
        """Refuses the next `times` calls of `method` (any, if None)."""
        refusal = Refusal(code, description, **parameters)
        if code == 429:
            refusal = too_many_requests(parameters["retry_after"])
        self.faults.append(Fault(method, chat, times, refusal))

    def stall(self, method, seconds=0, *, chat=None, times=1, lose=None):
        self.faults.append(Fault(method, chat, times, delay=seconds, lose=lose))

    def called(self, method=None, chat=None):
        return [call for call in self.calls if _matches(call, method, chat)]

    async def _answer(self, request):
        call = Call(request.match_info["method"], await _parameters(request))
        self.calls.append(call)
        fault = self._fault_for(call)
        try:
            if request.match_info["token"] != self.token:
                raise Refusal(401, "Unauthorized")
            if fault.delay:
                await asyncio.sleep(fault.delay)
            if fault.refusal:
                raise fault.refusal.with_traceback(None)
            result = None if fault.lose == "before" else await self._carry_out(call)
            call.status, body = 200, {"ok": True, "result": result}
        except Refusal as refusal:
            if isinstance(refusal, Mistake):
                self.mistakes.append(f"{call.method}: {refusal.description}: {call}")
            call.status = refusal.code
            body = {"ok": False, "error_code": refusal.code, "description": refusal.description}
            body |= {"parameters": refusal.parameters} if refusal.parameters else {}
        if fault.lose and request.transport:
            request.transport.abort()
        if call.status == 502:  # This one comes from a proxy, not from the Bot API.
            return web.Response(status=502, text="<html>502 Bad Gateway</html>")
        return web.json_response(body, status=call.status)

    async def _carry_out(self, call):
        method = getattr(self._methods, call.method, None) or getattr(self.feed, call.method, None)
        if method is None:
            raise Refusal(404, "Not Found")
        result = method(call)
        return await result if inspect.isawaitable(result) else result

    def _fault_for(self, call):
        for fault in self.faults:
            if fault.times > 0 and _matches(call, fault.method, fault.chat):
                fault.times -= 1
                return fault
        return self.chaos(call) or Fault()

    async def _download(self, request):
        file = self.files.get(request.match_info["id"])
        if request.match_info["token"] != self.token or not file:
            raise web.HTTPNotFound
        return web.Response(body=file.content)


def _matches(call, method, chat):
    return method in (None, call.method) and chat in (None, call.get("chat_id"))


async def _parameters(request):
    if request.content_type == "application/json":
        return await request.json()
    parameters = {}
    for name, value in [*request.query.items(), *(await request.post()).items()]:
        if isinstance(value, web.FileField):
            with value.file:
                parameters[name] = File("", value.filename, value.file.read())
        else:
            parameters[name] = (
                json.loads(value) if name in JSON_FIELDS and value[:1] != "@" else value
            )
    return parameters
