// What the search box says. A site that doesn't use it has no such settings.
rulewright.search = {
  endings: {{ words("glossary.endings").split() | tojson }},
  words: {
    hint: {{ words("site.search_hint") | tojson }},
    loading: {{ words("site.search_loading") | tojson }},
    failed: {{ words("site.search_failed") | tojson }},
    found: {{ words("site.search_found", count="{count}") | tojson }},
    none: {{ words("site.search_none") | tojson }},
    more: {{ words("site.search_more") | tojson }},
    close: {{ words("site.search_close") | tojson }},
    secret: {{ words("campaign.secret") | tojson }},
    partly: {{ words("site.search_secrets") | tojson }},
  },
};
