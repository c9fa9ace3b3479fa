import pytest

from rules.engine.text import fold, tidy, typed_names


@pytest.mark.parametrize(
    "typed", ["Red, Blue", "Red\nBlue\n", "1. Red\n2. Blue", "1) Red\n\n2) Blue", "- Red\n• Blue"]
)
def test_a_list_of_names_reads_the_same_with_bullets_or_numbers(typed):
    assert typed_names(typed) == ["Red", "Blue"]


def test_a_number_that_only_one_name_has_is_part_of_it():
    assert typed_names("1. Kompanie\nReserve") == ["1. Kompanie", "Reserve"]


def test_an_endless_run_of_accents_is_not_sorted_as_a_whole():
    above, below = "\u0301" * 300, "\u0316" * 300
    assert tidy(f"Cafe\u0301 x{above}{below}") == f"Café x{above}{below}"
    assert fold(f"Café X{above}{below}") == "cafe x"
