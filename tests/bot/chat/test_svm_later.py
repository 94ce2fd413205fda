"""A chat's SVM is fitted once the chat has paused."""

import asyncio

from engine.service.catalogs import crowd, schedule


async def test_few_are_fitted_on_a_thread_and_many_left_to_a_process(
    bot, rows, ann, bob, monkeypatch
):
    async def tidy():
        """Whether the thread took the work, and how many chats still wait."""
        is_done = await asyncio.to_thread(schedule.tidy_if_quick, bot.settings.database, set())
        return is_done, len(bot.query("SELECT 1 FROM estimates WHERE length(svm) = 1"))

    monkeypatch.setattr(crowd, "PAUSE_SECONDS", 3600)
    for person in (ann, bob):
        await person.say("/next")
        await person.tap("A")
    assert await tidy() == (True, 2)
    monkeypatch.setattr(crowd, "PAUSE_SECONDS", -5)
    monkeypatch.setattr(crowd, "FEW_CHATS", 1)
    assert await tidy() == (False, 2)  # A thread cannot be stopped, so it would hold up a restart.
    monkeypatch.setattr(crowd, "FEW_CHATS", 2)
    assert await tidy() == (True, 0)
