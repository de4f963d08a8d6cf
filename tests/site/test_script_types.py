"""The types that the scripts declare for their data agree with what Python writes."""

import json
import subprocess

import pytest

from support import sites

TSC = sites.ROOT / "node_modules/.bin/tsc"


@pytest.mark.skipif(not TSC.exists(), reason="`npm install` brings tsc")
def test_the_data_of_built_sites_has_the_declared_types(sample_site, orca_site, scripts, tmp_path):
    # As an object literal, the data may neither lack a declared key nor have one too many.
    literals = tmp_path / "data.ts"
    with literals.open("w", encoding="utf-8") as file:
        for site in (sample_site, orca_site):
            names = [f"data/{path.stem}" for path in site.glob("assets/data/*.js")]
            data = scripts(site, *names).evaluate("Lookup.data")
            for part in data.values():
                # Every JSON file marks made-up data with these keys, which no script reads.
                part.pop("sample", None)
                part.pop("notice", None)
            print(
                f"({json.dumps(data, indent=1)}) satisfies SiteData;",
                file=file,
            )
    config = tmp_path / "tsconfig.json"
    project = {
        "extends": str(sites.ROOT / "tsconfig.json"),
        "compilerOptions": {"checkJs": False, "typeRoots": [str(TSC.parents[1] / "@types")]},
        "files": [str(literals)],
    }
    config.write_text(json.dumps(project))

    checked = subprocess.run(
        [TSC, "--project", config], capture_output=True, text=True, check=False
    )

    assert checked.returncode == 0, checked.stdout
