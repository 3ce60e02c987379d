"""The pytest module, against plain enumeration. test_pytest_module.py runs these under pytest."""

import enum
import itertools
import random

import pytest
from caffeine_pytest import CaffeineError, covering

BITS = {name: [0, 1] for name in "abcde"}


def cases(parameters, **options):
    return covering(parameters, **options).args[1]


def rows(parameters, **options):
    return [case.values for case in cases(parameters, **options)]


def tuples_in(tests, strength):
    return {part for test in tests for part in itertools.combinations(enumerate(test), strength)}


@pytest.mark.parametrize("seed", range(25))
def test_a_predicate_loses_no_valid_tuple(seed):
    chance = random.Random(seed)
    parameters = {name: range(chance.randint(1, 4)) for name in "abcde"}
    everything = list(itertools.product(*parameters.values()))
    valid = chance.sample(everything, chance.randint(1, len(everything)))
    strength = chance.randint(1, 3)
    tests = rows(parameters, strength=strength, disallow=lambda **v: tuple(v.values()) not in valid)
    assert set(tests) <= set(valid)
    assert tuples_in(tests, strength) == tuples_in(valid, strength)


def test_predicates_take_their_own_parameters_among_many():
    many = {f"x{i}": range(4) for i in range(30)}
    tests = rows(many, disallow=[lambda x29, x0: x0 > x29, lambda x0, limit=2: x0 > limit])
    assert {(t[0], t[29]) for t in tests} == {(a, b) for a in range(3) for b in range(a, 4)}
    with pytest.raises(ValueError, match="takes only its own parameters"):
        covering(many, disallow=lambda **all: False)


def test_objects_arrive_themselves():
    objects = [1, 1.0, True, "1", None, [], {}, object()]
    tests = rows({"x": objects}, seeds=[{"x": True}, {"x": 1.0}, {"x": []}])
    assert [type(x) for (x,) in tests[:3]] == [bool, float, list]
    assert {id(x) for (x,) in tests} == set(map(id, objects))


def test_ids_are_readable_and_the_same_in_every_run():
    colour = enum.Enum("Colour", "RED")
    values = [colour.RED, len, "a b", "", None, (1, 2), object(), {"x", "y"}, lambda: 0, "x" * 99]
    ids = [case.id for case in cases({"v": values}, engine="factorial")]
    labels = ["RED", "len", "a b", "''", "None", "(1, 2)", "v6", "v7", "v8", "v9"]
    assert ids == [f"v:{label}" for label in labels]


@covering(
    {"engine": [1, pytest.param(0, id="zero", marks=pytest.mark.xfail(strict=True))], "n": [2, 3]},
    disallow=lambda engine, n: engine == 0 and n == 3,
)
def test_marks_and_fixtures(engine, n, request):
    assert request.node.name == f"test_marks_and_fixtures[engine:1-n:{n}]"


@pytest.mark.parametrize("engine", ["auto", "gnd", "excursion", "factorial"])
@pytest.mark.parametrize("mark", [pytest.mark.skip, pytest.mark.skipif(True), pytest.mark.xfail])
def test_a_skipped_case_covers_nothing(mark, engine):
    others = {"size": [1, 2, 3], "kind": ["x", "y", "z"]}
    tests = rows({**others, "device": [pytest.param("gpu", marks=mark), "cpu"]}, engine=engine)
    assert len({test[:2] for test in tests if test[2] == "cpu"}) == 9
    assert len(tuples_in(tests, 2)) == 9 + 6 + 6
    assert len(set(tests)) == len(tests)


def test_skips_that_cost_nothing():
    runs = pytest.param(0, marks=pytest.mark.skipif(False, reason=""))
    assert rows({**BITS, "a": [runs, 1]}) == rows(BITS)
    assert len(rows({"a": [pytest.param(0, marks=pytest.mark.skip)], "b": [0, 1]})) == 2


@covering({"pair": [(1, 2), (3, 4)]})
def test_one_parameter(pair):
    assert pair[1] == pair[0] + 1


def test_a_function_gives_ids():
    named = cases({"a": [1, 2]}, engine="factorial", ids=lambda a: "one" if a == 1 else None)
    assert [case.id for case in named] == ["a:one", "a:2"]


def test_options():
    grouped = rows(BITS, groups={("b", "c", "e"): 3})
    assert len({(b, c, e) for _, b, c, _, e in grouped}) == 8
    assert len(rows(BITS, max_tests=3)) == 3
    assert len(rows(BITS, engine="excursion", strength=1)) == 6
    assert rows(BITS, seeds=[{"a": 1, "e": 1}])[0][::4] == (1, 1)
    assert len({tuple(rows(BITS, engine="gnd", random_seed=seed)) for seed in range(4)}) > 1


@pytest.mark.parametrize(
    ("parameters", "options", "error", "complaint"),
    [
        ({}, {}, ValueError, "no parameters"),
        ({"a": "xyz"}, {}, TypeError, "one string"),
        ({"a": {"x", "y"}}, {}, TypeError, "a set"),
        (BITS, {"disallow": lambda z: z}, ValueError, "'z' is not a parameter"),
        (BITS, {"disallow": lambda a: True}, ValueError, "disallows every test"),
        (BITS, {"disallow": [lambda a: a, lambda a: not a]}, CaffeineError, "no test of"),
        (BITS, {"seeds": [{"a": 2}]}, ValueError, "not a value of a"),
        (BITS, {"seeds": [{"a": 1}], "disallow": lambda a: a}, CaffeineError, "row 1.*disallow_1"),
        (BITS, {"engine": "ipgo"}, CaffeineError, "did you mean 'ipog'"),
    ],
)
def test_mistakes(parameters, options, error, complaint):
    with pytest.raises(error, match=complaint):
        covering(parameters, **options)


def test_a_missing_program(monkeypatch):
    monkeypatch.setenv("CAFFEINE_PROGRAM", "/nowhere/caffeine")
    with pytest.raises(CaffeineError, match="cannot find the program"):
        covering(BITS)
