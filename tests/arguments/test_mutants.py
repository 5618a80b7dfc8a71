"""The mutants are too slow for every run, so this only keeps them in step with the source."""

import pytest

from tests import mutants


@pytest.mark.parametrize("file", mutants.MUTANTS)
def test_each_mutant_fits_its_source_and_has_tests(file):
    assert mutants.with_switches(file).count("(mutant() == ") == len(mutants.MUTANTS[file])
    tests = mutants.tests_for(file)
    assert tests
    assert all((mutants.ROOT / test).exists() for test in tests)
