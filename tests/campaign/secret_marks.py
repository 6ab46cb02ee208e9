"""Finding what a page or a sheet shows outside anything that is marked as secret."""

import tinyhtml5

TAGS = {"rw-gm-only", "sheet-secret", "rw-secret-tag"}
# A tag marks the nearest of these that holds it.
HOLDERS = {"li", "tr", "figure", "article", "g"}
HOLDING_CLASSES = {"rw-held", "sheet-field", "sheet-panel", "card-face", "stretch"}
# These say it of themselves, as a box's title or the dashes of a map do.
MARKED_CLASSES = {"secret", "rw-hidden-party"}
UNSEEN = {"script", "style"}


def unmarked(html, marker):
    """Each text that has a marker in it, and that nothing around it marks."""
    root = tinyhtml5.parse(html, namespace_html_elements=False)
    for article in list(root.iter("article")):
        _gather_under_headings(article)
    parents = {child: parent for parent in root.iter() for child in parent}

    def around(element):
        while element is not None:
            yield element
            element = parents.get(element)

    marked = {each for each in root.iter() if _classes(each) & MARKED_CLASSES}
    for each in root.iter():
        is_page_box = "secret" in _classes(each) and len(each) == 1
        is_map_tip = _name(each) == "title" and "Secret" in (each.text or "")
        if _classes(each) & TAGS or is_page_box or is_map_tip:
            marked.add(next(up for up in around(each) if _is_holder(up, parents.get(up))))
    if any(_name(each) == "article" and each.find("h1") is not None for each in marked):
        # The whole page is marked, and so is its list of contents.
        return []
    return [
        text.strip()
        for each in root.iter()
        for text in (each.text, *(child.tail for child in each))
        if text and marker.search(text) and "(secret)" not in text and _name(each) not in UNSEEN
        if marked.isdisjoint(around(each))
    ]


def _gather_under_headings(article):
    """A tag just under a heading marks all as far as the next one."""
    stretch = None
    for child in list(article):
        if child.tag == "h2":
            stretch = article.makeelement("div", {"class": "stretch"})
            article.append(stretch)
        if stretch is not None:
            article.remove(child)
            stretch.append(child)


def _is_holder(element, parent):
    is_fact = parent is None or parent.tag == "dl"
    return is_fact or _name(element) in HOLDERS or _classes(element) & HOLDING_CLASSES


def _name(element):
    return str(element.tag).rpartition("}")[2]


def _classes(element):
    return set(element.get("class", "").split())
