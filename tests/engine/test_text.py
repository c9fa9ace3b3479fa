import pytest

from rules.engine.text import typed_names


@pytest.mark.parametrize(
    "typed", ["Red, Blue", "Red\nBlue\n", "1. Red\n2. Blue", "1) Red\n\n2) Blue", "- Red\n• Blue"]
)
def test_a_list_of_names_reads_the_same_with_bullets_or_numbers(typed):
    assert typed_names(typed) == ["Red", "Blue"]


def test_a_number_that_only_one_name_has_is_part_of_it():
    assert typed_names("1. Kompanie\nReserve") == ["1. Kompanie", "Reserve"]
