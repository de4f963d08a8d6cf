from trainium_lookup.names.ids import parse_model_id
from trainium_lookup.present import urls


def test_the_browser_and_the_generator_agree_on_ids_and_paths(scripts, sample_site):
    names = [
        "A/B",
        "gpt2",
        "con",
        "a/NUL.txt",
        "a/index.html",
        ".a/b.",
        "a--b",
        "a/b/c",
        "",
        "a" * 97,
    ]
    names += [
        "hf://a/b",
        "huggingface.co/a/tree",
        "hf.co/a/b:Q4",
        "hf.co/spaces/a/b",
        "<a/b>",
        "é/b",
    ]
    expected = [each and urls.model(each) for each in map(parse_model_id, names)]
    path = """all => all.map(Lookup.ids.parse)
        .map(id => id && Lookup.ids.page(id).slice(Lookup.root.length))"""
    assert scripts(sample_site, "ids").evaluate(path, names) == expected
