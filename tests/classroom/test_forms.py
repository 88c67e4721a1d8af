"""Tables laid out as web forms and spreadsheets save them."""

import json

import pytest

from derive.tables import write_table

PROMPTS = "Expand $(x + 1)^2$.", "What is σ(0)?"
MICROSOFT = ",".join(f"{prompt},Points - {prompt},Feedback - {prompt}" for prompt in PROMPTS)
GOOGLE = ",".join(f"{prompt},{prompt} [Score],{prompt} [Feedback]" for prompt in PROMPTS)
TABLES = {
    "google": f"Timestamp,Username,Total score,{GOOGLE}\n"
    "2027/01/02 9:30:00 AM GMT,ann@x.org,0 / 2,x^2+1,-- / 1,,1/2,-- / 1,\n"
    "2027/01/02 9:31:00 AM GMT,bo@x.org,0 / 2,,-- / 1,,1/2,-- / 1,\n",
    "microsoft, anonymous": f"ID,Start time,Email,Name,Total points,Your name,{MICROSOFT}\n"
    "1,1/2/27 9:30,anonymous,,0,ann@x.org,x^2+1,0,,1/2,0,\n"
    "2,1/2/27 9:31,anonymous,,0,bo@x.org,,0,,1/2,0,\n",
    "moodle": "Surname,First name,ID number,Email address,Grade/2.00,"
    "Question 1,Response 1,Right answer 1,Question 2,Response 2,Right answer 2\n"
    "Sum,Ann,,ann@x.org,1.00,Expand,x^2+1,x^2+2x+1,What,1/2,1/2\n"
    "Sum,Bo,,bo@x.org,1.00,Expand,-,x^2+2x+1,What,1/2,1/2\n"
    "Overall average,,,,1.00,,,,,,\n",
    "moodle, French": "Nom de famille;Prénom;Adresse de courriel;Note/2,00;Réponse 1;Réponse 2\n"
    "Roy;Ann;ann@x.org;1,00;x^2+1;0,5\nRoy;Bo;bo@x.org;1,00;-;0,5\n",
    "totals": "no,student,square,half\nGroup A,,,\n1,ann@x.org,x^2+1,0.5\n2,bo@x.org,,0.5\n"
    ",Total:,#VALUE!,1\nMittelwert,,,0.5\n",
    "pasted": "student,square,half\nann@x.org,x^2+1,.5\nstudent,square,half,\nbo@x.org,,.5\n",
}


@pytest.mark.parametrize("name", TABLES)
def test_each_gives_the_same_marks(marks, name):
    rows = marks(TABLES[name], "--only", "square", "--only", "half")
    assert [(row["student"], row["question"], row["score"]) for row in rows] == [
        ("ann@x.org", "square", 0.5),
        ("ann@x.org", "half", 1),
        ("bo@x.org", "square", 0),
        ("bo@x.org", "half", 1),
    ]


def test_totals_are_named_and_students_are_not_taken_for_them(grade, marks):
    text = "student,half\nMax,1/2\n17,mean\n,sum\nTotal,0.5\n"
    assert [row["student"] for row in marks(text)] == ["Max", "17", "(line 4)"]
    assert "totals or remarks: line 5" in grade(text).stdout


def test_anonymous_students_stay_apart(marks):
    rows = marks("ID,Email,Name,half\n1,anonym,,1/2\n2,anonym,,1\n")
    assert [(row["student"], row["score"]) for row in rows] == [("1", 1), ("2", 0)]


def test_one_name_in_two_encodings_is_one_student(marks):
    rows = marks("student,question,answer\nZoë Li,half,1/2\nZoe\u0308\u00a0Li,square,x\n")
    assert [row["student"] for row in rows] == ["Zoë Li"] * 2


def test_moodle_counts_every_part(marks):
    rows = marks(f"Email,Paper,{','.join(f'Response {n}' for n in range(1, 6))}\na,1,,,,,\n")
    assert [row["question"] for row in rows][2:] == ["drawn.double", "drawn.more", "why"]


def test_the_part_may_have_a_column_of_its_own(marks):
    rows = marks("student,question,part,answer\na,half,,1/2\na,drawn,more,\n")
    assert [row["question"] for row in rows] == ["half", "drawn.more"]


def test_a_second_table_with_other_columns_is_refused(grade):
    result = grade("student,square,half\nann,x,1/2\nstudent,half,square\nbo,1/2,x\n")
    assert "answers.csv:3: this header differs" in result.stderr
    assert grade("student,square,half\nann,half,square\n").exit_code == 0


def test_a_shifted_row_is_found_after_a_spreadsheet_has_padded_it(marks):
    rows = marks("student,why,square,half,\nann,(1,2),7,1/2\nbo,,,1/2,\n")
    assert [row["score"] for row in rows] == [None, None, None, 0, 0, 1]


OPTIONS = """\
questions:
  - id: all
    prompt: Which are smooth?
    choices:
      - right: Sigmoid, the logistic function
      - right: tanh
      - wrong: Sigmoid
      - wrong: sign; or step
  - id: steps
    prompt: In which order?
    order: [Weigh, Add, Activate]
  - id: two
    prompt: Is it so?
    choices:
      - right: "True"
      - wrong: "False"
"""


@pytest.mark.parametrize(
    ("question", "answer", "score"),
    [
        ("all", "Sigmoid, the logistic function, tanh", 1),
        ("all", "tanh;Sigmoid, the logistic function;", 1),
        ("all", "tanh\n; Sigmoid, the logistic function", 1),
        ("all", "tanh", 0.5),
        ("all", "Sigmoid, tanh", 0),
        ("all", "tanh;sign; or step;Sigmoid, the logistic function", 0.5),
        ("all", "a, b", None),
        ("steps", "Weigh;Add;Activate;", 1),
        ("steps", "Add;Weigh;Activate;", 0),
        ("steps", "cab", None),
        ("two", "TRUE", 1),
        ("two", "a", None),
    ],
)
def test_options_saved_as_text_need_no_variant(run, tmp_path, question, answer, score):
    (tmp_path / "b.yaml").write_text(OPTIONS)
    write_table(tmp_path / "a.csv", ["student", question], [["ann", answer]])
    [row] = json.loads(run("grade", tmp_path / "b.yaml", tmp_path / "a.csv", "--json").stdout)
    assert row["score"] == score
