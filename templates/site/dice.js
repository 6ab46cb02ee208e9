// For a table's roll: a die of each shape, and a d6 with each of its faces.
{% from "figures/narration.html" import die, outlines, pips %}
rulewright.dice = {
{% for shape in outlines | list + ["word"] %}
  {{ shape }}: {{ die({"shape": shape, "label": "", "spoken": "", "kept": true, "extra": false}) | tojson }},
{% endfor %}
  d6: [
{% for face in pips %}
    {{ die({"shape": "d6", "label": face, "spoken": "", "kept": true, "extra": false}) | tojson }},
{% endfor %}
  ],
};
rulewright.words.dropped = {{ words("narration.dropped", face="{face}") | tojson }};
rulewright.words.extra = {{ words("narration.extra", face="{face}") | tojson }};
