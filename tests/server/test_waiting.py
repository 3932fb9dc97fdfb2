import pytest

from wartable.server.waiting import SHARE, Patience


@pytest.mark.parametrize(("commit", "share"), [(0.0005, 1), (0.02, SHARE / 200 / 0.02)])
def test_the_loop_commits_every_move_on_a_quick_disk_and_few_on_a_slow_one(commit, share):
    now, waits = 0.0, 0
    patience = Patience(lambda: now)
    for move in range(4000):
        now = max(now, move / 200)
        if patience.remains():
            with patience.spent():
                now += commit
            waits += 1
    assert waits / 4000 == pytest.approx(share, rel=0.1)
