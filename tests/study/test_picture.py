import pytest

import derive
from derive.markup import Boundary, Points
from derive.study.picture import picture
from derive.study.store import Store
from derive.study.turn import Turn


def figure(name, *answers, bank=()):
    with Store(None) as store:
        turn = Turn(derive.load_bank(*bank)[name].variant(1), store, {})
        for answer in answers:
            turn.answer(answer)
    return picture([turn])


def lines(figure):
    return {mark.label: (*mark.w, mark.b) for mark in figure.marks if isinstance(mark, Boundary)}


def test_an_inequality_is_drawn_with_its_side():
    drawn = lines(figure("boundary.region", "2x1 < x2 + 3"))
    assert drawn == {"right boundary": (0, 1, -1), "yours": (-2, 1, 3)}


@pytest.mark.parametrize(
    "answer", ["x1^2 + x2^2 = 1", "abs(x2) = 2", "0*x1 = 1", "x1/x2 = 1", "x1 = 10^400"]
)
def test_what_is_not_a_line_is_not_drawn_as_one(answer):
    assert list(lines(figure("boundary.line", answer))) == ["right boundary"]


def test_a_find_question_shows_its_points_by_class():
    drawn = figure("build-and", "w = (1, 0), b = 0")
    points = {mark.shape: set(mark.points) for mark in drawn.marks if isinstance(mark, Points)}
    assert points == {"plus": {(1, 1)}, "ring": {(1, -1), (-1, 1), (-1, -1)}}
    assert lines(drawn) == {"one right boundary": (1, 1, -1), "yours": (1, 0, 0)}


@pytest.mark.parametrize(
    "answer", ["w = (0, 0), b = 0", "w = (10^-320, 0), b = 1", "w = (1, 1), b = 10^9"]
)
def test_a_wild_answer_leaves_the_question_in_view(answer):
    assert figure("build-and", answer).y_range == figure("build-and").y_range


@pytest.mark.parametrize("name", ["worked-example.score", "xor.network", "at-least", "biology"])
def test_other_questions_have_no_picture(name):
    assert figure(name) is None


def test_two_numbers_name_the_axes(tmp_path):
    bank = (
        "questions:\n- id: q\n  symbols: {t: real, v: real}\n  prompt: Line?\n  answer: v = 2*t\n"
    )
    (tmp_path / "b.yaml").write_text(bank)
    drawn = figure("q", bank=[tmp_path / "b.yaml"])
    assert drawn.caption == "$t$ across, $v$ up."
    assert lines(drawn) == {"right boundary": (-2, 1, 0)}
