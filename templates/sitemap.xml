<?xml version="1.0" encoding="utf-8"?>
{% set list, item = ("sitemapindex", "sitemap") if index else ("urlset", "url") %}
{% set base = site.url or "" %}
<{{ list }} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  {% for path in paths %}
    <{{ item }}><loc>{{ base }}{{ path }}</loc></{{ item }}>
  {% endfor %}
</{{ list }}>
