import asyncio
from contextlib import closing

import apsw
import pytest

from engine.store.database import connect
from engine.store.writer import is_storage_fault, open_writer
from tests.support.toy import sql


def add(value):
    return sql("INSERT INTO jottings VALUES (?)", value)


@pytest.fixture
async def writer(tmp_path):
    async with open_writer(tmp_path / "rather.db") as writer:
        await writer.commit(sql("CREATE TABLE jottings (note UNIQUE)"))
        yield writer


@pytest.fixture
def jottings(tmp_path, writer):
    with closing(connect(tmp_path / "rather.db")) as db:
        yield lambda: sorted(note for (note,) in db.execute("SELECT * FROM jottings"))


async def test_one_failing_commit_spares_its_batch(writer, jottings):
    commits = [writer.commit(add(1)), writer.commit(add(2), add(1)), writer.commit(add(3))]
    first, second, third = await asyncio.gather(*commits, return_exceptions=True)
    assert (first, type(second), third) == (None, apsw.ConstraintError, None)
    assert jottings() == [1, 3]
    assert not is_storage_fault(second)


async def test_a_full_database_loses_nothing_that_it_confirmed(writer, jottings):
    await writer.commit(sql("PRAGMA max_page_count = 1"))  # Means: as many as there are now.
    writer.defer(add(0))
    small, large = await asyncio.gather(
        writer.commit(add(1)), writer.commit(add(bytes(10**6))), return_exceptions=True
    )
    assert is_storage_fault(large) and writer.failing
    await writer.commit(sql("PRAGMA max_page_count = 100000"), add(2))
    assert jottings() == ([0, 2] if small else [0, 1, 2])
    assert not writer.failing


async def test_deferred_writes_are_stored_on_closing(writer, jottings):
    writer.defer(add(1))
    assert jottings() == []
    await writer.finish()
    assert jottings() == [1]
