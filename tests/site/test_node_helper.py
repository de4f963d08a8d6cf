import pytest

from support.node import ScriptError


def test_a_script_comes_with_what_it_requires_and_windows_share_nothing(scripts, sample_site):
    window = scripts(sample_site, "search")
    assert window.evaluate("text => Lookup.ids.parse(text)", "“hf.co/a/b”") == "a/b"
    assert window.evaluate("async () => Lookup.search.find('griffin').matches.length") > 0
    assert scripts(sample_site).evaluate("typeof Lookup.search") == "undefined"


def test_what_a_script_throws_fails_the_test_and_the_window_lives_on(scripts, sample_site):
    window = scripts(sample_site, "ids")
    with pytest.raises(ScriptError, match=r"ids\.js"):
        window.evaluate("Lookup.ids.path(null)")
    assert window.evaluate("text => text", "a\u2028\n\0😀") == "a\u2028\n\0😀"
