// What the site's scripts know about this build.
"use strict";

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
  },
};
