import pytest

from shipping.windows import four_numbers


@pytest.mark.parametrize(
    ("version", "numbers"),
    [("0.1.0", (0, 1, 0, 0)), ("2.10rc1", (2, 10, 0, 0)), ("1.2.3.dev4", (1, 2, 3, 0))],
)
def test_any_version_fits_the_four_numbers_of_windows(version, numbers):
    assert four_numbers(version) == numbers
