from simulation.storm import Storm
from tests.engine.store.release import RELEASED


async def test_a_short_storm_loses_nothing(telegram, tmp_path):
    storm = Storm(telegram, tmp_path, seed=1, time_outs=False)
    await storm.start_from(RELEASED / "2.db")
    findings = await storm.run(chats=100, kills=3, seconds=5, life_seconds=1)
    assert findings.happened["kills"] and findings.happened["answers"] >= 100
    assert not findings.wrong.total(), storm.bot.output
