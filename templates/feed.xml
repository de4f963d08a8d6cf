<?xml version="1.0" encoding="utf-8"?>
{% set mark = "Made-up sample: " if catalog.sample else "" %}
{% set base = site.url or "" %}
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>{{ id }}</id>
  <title>{{ mark }}Stacks tested on Trainium2</title>
  <updated>{{ updated | instant }}</updated>
  <author><name>{{ site.name }}</name></author>
  <link rel="self" href="{{ base }}{{ urls.FEED }}"/>
  <link href="{{ base }}{{ urls.STACKS }}"/>
  {% for entry in entries %}
    <entry>
      <id>{{ entry.id }}</id>
      <title>{{ mark }}{{ entry.stack }}</title>
      <updated>{{ entry.updated | instant }}</updated>
      <link href="{{ base }}{{ urls.changes(entry.stack) }}"/>
      <summary>{{ "These results are made up. " if catalog.sample }}{{ entry.summary }}</summary>
    </entry>
  {% endfor %}
</feed>
