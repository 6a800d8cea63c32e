"""Tables of choices: names, codes, missed responses, and several people."""

import numpy as np
import pandas as pd
import pytest

import febook as fb

TABLE = {
    "who": ["007", "007", "007", "Bo", "Bo"],
    "block": [1, 1, 2, 1, 1],
    "key": [2, np.nan, 1, 1, -9],
    "won": [1, np.nan, -1, -1, 0],
}


@pytest.mark.parametrize("form", [dict, pd.DataFrame, lambda t: pd.DataFrame(t).convert_dtypes()])
def test_people_runs_codes_and_missed_responses(form):
    people = fb.read_choices(
        form(TABLE),
        "key",
        outcome={"pay": "won"},
        options=[2, 1],
        codes={"won": {1: "win", -1: "loss"}},
        missed=-9,
        run="block",
        person="who",
    )
    assert list(people) == ["007", "Bo"]
    assert [(p.choices, p.missed) for p in people.values()] == [([0, 1], 1), ([1], 1)]
    assert people["007"].outcomes["pay"].tolist() == ["win", "loss"]
    assert people["007"].starts.tolist() == [True, True]
    assert repr(people["Bo"]).split() == "choice pay 1 loss Missed responses left out: 1.".split()  # noqa: SIM905


def test_names_match_whatever_their_case_and_a_listed_option_is_never_missed():
    read = fb.read_choices(
        {"choice": [" Left", "NA", "-", "RIGHT"]}, options=["right", "left", "-"]
    )
    assert read.choices == [1, 2, 0]


@pytest.mark.parametrize(
    "form", [lambda row: row, lambda row: [row] * 3, lambda row: pd.DataFrame([row] * 3)]
)
def test_labelled_chances_are_matched_with_the_options(form):
    table = fb.read_choices({"choice": ["left", "left", "right"]}, options=["left", "right"])
    found = fb.fit_choices(
        lambda _, a: form(pd.Series({"right": 1 - a, "left": a})), table, a=[0.3, 0.7]
    )
    assert found.best == {"a": 0.7}


def test_only_codes_from_0_need_no_options():
    assert fb.read_choices({"choice": [1, 0, 2]}).choices == [1, 0, 2]
    for chosen in ([1, 2], ["left", "right"]):
        with pytest.raises(ValueError, match="say which is your model's first option"):
            fb.fit_choices(
                lambda _, a: [a, a, 1 - 2 * a], fb.read_choices({"choice": chosen}), a=[0, 0.5]
            )


def test_a_pattern_is_a_file_for_each_person(tmp_path):
    for name, text in (("bo", "choice\n1\n"), ("al", "choice\n0\n0\n")):
        (tmp_path / f"{name}.csv").write_text(text, encoding="utf-8")
    people = fb.read_choices(tmp_path / "*.csv")
    assert [(name, person.choices) for name, person in people.items()] == [
        ("al", [0, 0]),
        ("bo", [1]),
    ]
    with pytest.raises(FileNotFoundError, match="no file matches"):
        fb.read_choices(tmp_path / "*.dat")


@pytest.mark.parametrize(
    ("changes", "keywords", "fault"),
    [
        ({}, {"options": [1, 2]}, r"row 4 .*key is -9.*say missed=-9"),
        ({}, {"options": [1, 1.0]}, "all different"),
        ({}, {"outcome": "won", "codes": {"won": {1: "win"}}}, r"row 2 .*won is '-1'"),
        ({}, {"codes": {1: "left"}}, "under one of the headings 'key'"),
        ({}, {"missed": [1, -9], "person": "who"}, "row 3 .* every response is missed"),
        ({"who": ["Al", "", "", "Bo", ""]}, {"person": "who"}, "row 1 .*who is blank"),
        ({"block": [1, 1, None, 2, 2]}, {"run": "block"}, "row 2 .*block is blank"),
        ({"won": [1, 1, "l", 1, 1]}, {"outcome": "won"}, "row 2 .*in other rows is a number"),
    ],
)
def test_a_fault_is_named_with_its_row(changes, keywords, fault):
    with pytest.raises(ValueError, match=fault):
        fb.read_choices(TABLE | changes, "key", **keywords)


@pytest.mark.parametrize("table", ["data.csv", pd.DataFrame(TABLE), {"choice": [0, 1]}])
def test_a_table_must_be_read_before_it_is_fitted(table):
    with pytest.raises(ValueError, match="say what this table's columns mean"):
        fb.fit_choices(lambda a: [a, 1 - a], table, a=[0.2, 0.8])


def test_a_number_with_two_readings_is_refused_by_its_line(tmp_path):
    path = tmp_path / "wins.csv"
    path.write_text("choice;won\n0;2\n1;1,250\n", encoding="utf-8")
    with pytest.raises(ValueError, match=r"wins\.csv\D+3: '1,250' could be 1250 or 1\.250"):
        fb.read_choices(path, outcome="won")


def test_the_first_choices_of_one_person_are_judged_by_that_persons_table():
    def lean(table, left, pull):
        return [[p, 1 - p] for p in left ** (1 + pull * table.outcomes)]

    table = {"who": list("aabbbb"), "choice": [0, 1, 0, 0, 1, 0], "won": [0, 0, 1, 0, 1, 0]}
    people = fb.read_choices(table, outcome="won", person="who")
    grids = {"left": [0.3, 0.5, 0.7], "pull": [-0.2, 0, 0.2]}
    fit = fb.fit_choices(lean, people, **grids)["b"]
    assert fit.first(4).overlap == pytest.approx(fit.overlap)
    assert 0 < fit.overlap["pull"] < 1
