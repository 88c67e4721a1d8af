import time
from datetime import UTC, datetime, timedelta

import fsrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from derive.study.schedule import Rating, rate, review

NOON = datetime(2026, 3, 2, 12).astimezone()


@pytest.mark.parametrize(
    ("solved", "helps", "rating"),
    [
        (True, 0, "GOOD"),
        (True, 1, "HARD"),
        (True, 2, "HARD"),
        (True, 3, "AGAIN"),
        (False, 0, "AGAIN"),
    ],
)
def test_the_rating_follows_the_mark_and_the_help(solved, helps, rating):
    assert rate(solved, helps) is Rating[rating]


def test_a_miss_returns_in_minutes_and_a_success_in_days():
    due = {rating: review(None, rating, NOON).due for rating in Rating}
    assert due[Rating.AGAIN] == NOON + timedelta(minutes=10)
    assert due[Rating.HARD] == datetime(2026, 3, 3).astimezone()
    assert due[Rating.GOOD] == datetime(2026, 3, 4).astimezone()


def test_reviews_on_the_due_day_agree_with_fsrs_itself():
    scheduler = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    card, memory, now, standings = fsrs.Card(1), None, NOON.astimezone(UTC), []
    for rating in (Rating.GOOD, Rating.GOOD, Rating.HARD, Rating.AGAIN, Rating.GOOD):
        card, _ = scheduler.review_card(card, fsrs.Rating(rating), now)
        memory = review(memory, rating, now)
        assert (memory.stability, memory.difficulty) == (card.stability, card.difficulty)
        standings.append(memory.standing)
        now = card.due
    assert standings == ["learning", "known", "weak", "weak", "learning"]


def test_a_night_counts_as_a_day_however_short():
    evening = review(None, Rating.HARD, NOON + timedelta(hours=10))
    morning = review(evening, Rating.GOOD, NOON + timedelta(hours=20))
    next_evening = review(evening, Rating.GOOD, NOON + timedelta(hours=34))
    assert morning.stability == next_evening.stability > evening.stability


def test_days_begin_at_the_local_midnight(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "XYZ-9")
        time.tzset()
        memory = review(None, Rating.HARD, datetime(2026, 3, 2, 16, tzinfo=UTC))
    time.tzset()
    assert memory.due == datetime(2026, 3, 3, 15, tzinfo=UTC)


def test_a_review_under_a_clock_that_ran_ahead_does_not_hide_the_question():
    ahead = review(None, Rating.GOOD, NOON + timedelta(days=3650))
    assert ahead.due_at(NOON) == NOON
    assert review(ahead, Rating.GOOD, NOON).due < NOON + timedelta(days=5)


def test_a_clock_set_back_an_hour_changes_nothing():
    memory = review(None, Rating.GOOD, NOON)
    assert memory.due_at(NOON - timedelta(hours=1)) == memory.due


@given(st.lists(st.tuples(st.sampled_from(Rating), st.integers(-5000, 5000)), max_size=20))
def test_whatever_the_clock_does_the_next_review_is_within_a_year(history):
    memory, now = None, NOON
    for rating, hours in history:
        now += timedelta(hours=hours)
        memory = review(memory, rating, now)
        assert now < memory.due <= now + timedelta(days=366)
