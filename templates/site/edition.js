// What the site's scripts know about this build.
"use strict";
{% from "figures/narration.html" import die, outlines, pips %}

window.rulewright = {
  root: new URL("../..", document.currentScript.src),
  lang: {{ lang | tojson }},
  games: [
{% for game in games if games | length > 1 %}
    { folder: {{ (game.folder | urlencode ~ "/") | tojson }}, title: {{ game.title | tojson }} },
{% endfor %}
  ],
  words: {
    search: {{ words("site.search") | tojson }},
    kept: {{ words("site.kept") | tojson }},
    roll: {{ words("site.roll") | tojson }},
    rolled: {{ words("site.rolled", result="{result}") | tojson }},
    dropped: {{ words("narration.dropped", face="{face}") | tojson }},
    extra: {{ words("narration.extra", face="{face}") | tojson }},
  },
  // A die of each shape, and a d6 with each of its faces.
  dice: {
{% for shape in outlines | list + ["word"] %}
    {{ shape }}: {{ die({"shape": shape, "label": "", "spoken": "", "kept": true, "extra": false}) | tojson }},
{% endfor %}
    d6: [
{% for face in pips %}
      {{ die({"shape": "d6", "label": face, "spoken": "", "kept": true, "extra": false}) | tojson }},
{% endfor %}
    ],
  },
};
