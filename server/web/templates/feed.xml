The Atom feed. Its ids hold the server's key, so that they outlast a move to another address.

{{=page}}<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>urn:ghostclimb:{{key}}</id>
  <title>{{server}}: records and results</title>
  <author><name>{{server}}</name></author>
  <updated>{{updated}}</updated>
  <link rel="self" href="{{>base}}feed.atom"/>
  <link href="{{>base}}"/>
  {{#entries}}<entry>
    <id>urn:ghostclimb:{{key}}:{{path}}</id>
    <title type="text">{{text}}</title>
    <updated>{{time}}</updated>
    <link href="{{>base}}{{path}}"/>
    <summary type="text">{{text}}</summary>
  </entry>{{/entries}}
</feed>
{{/page}}

{{=base}}{{#site_url}}{{site_url}}/{{/site_url}}{{^site_url}}{{root}}{{/site_url}}{{/base}}
