"""The sample logs are what their script builds, and convert cleanly."""

import build_samples

import mtgo2mtgr


def test_the_samples_are_what_the_script_builds(samples):
    assert {path.name: path.read_bytes() for path in samples.iterdir()} == build_samples.samples()


def test_the_samples_convert_without_a_doubt(samples):
    matches = list(mtgo2mtgr.convert(samples))
    assert sorted(len(match.games) for match in matches) == [1, 1, 3]
    for match in matches:
        assert not match.warnings
        assert not match.unmapped
        assert not match.contradictions
        assert not mtgo2mtgr.validate(match.text.encode())
