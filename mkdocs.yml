site_name: Trainium lookup
docs_dir: site_src
# Links end in index.html, so that a mirror works from file://.
use_directory_urls: false

theme:
  name: material
  custom_dir: templates/theme
  # No web fonts: the site asks nothing of any other host.
  font: false
  favicon: assets/favicon.svg
  palette:
    scheme: default
    primary: custom
    accent: custom

extra_css:
  - assets/css/base.css
  - assets/css/verdicts.css
  - assets/css/tables.css
  - assets/css/grid.css
  - assets/css/search.css
  - assets/css/home.css
  - assets/css/errors.css
  - assets/css/check.css

nav:
  - About: about/index.md
  - API: api/index.md

markdown_extensions:
  - tables
  - pymdownx.superfences
  - toc

plugins:
  # docs/reference.md describes these settings.
  - trainium-lookup:
      ranking_size: 1000
      # Only for what `trainium-lookup inspect` shows to be misread or missing, such as
      #   columns: {error: failure_text, wall_time_s: {column: took, unit: minutes}}
      columns: {}
      labels: {}
