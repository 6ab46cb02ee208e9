# words.yaml in German, machine-translated. Babel gives the marks in numbers, "and" and "or".
# A game's labels stand without articles, since their gender isn't known.

page.home: Start
page.secret: Nur für die Spielleitung
page.secret_title: "{title} (geheim)"

site.gm_name: "{name} (SL-Ausgabe)"
site.player_name: "{name} (für {player})"
site.gm_banner: SL-Ausgabe · enthält Geheimnisse
site.to_dark: Zu dunklen Farben wechseln
site.to_light: Zu hellen Farben wechseln
site.search: Suche
site.search_hint: Gib den Namen einer Regel oder Wörter daraus ein.
site.search_loading: Wird vorbereitet …
site.search_failed: Die Suche konnte nicht geladen werden. Versuch es wieder, wenn du Netz hast.
site.search_found: "Treffer: {count}"
site.search_none: Nichts gefunden. Versuch ein anderes Wort.
site.search_more: Weitere Treffer
site.search_secrets: Enthält Geheimnisse
site.search_close: Suche schließen
site.kept: Diese Website ist auf deinem Gerät gespeichert und funktioniert auch ohne Netz.
site.not_kept: Nicht auf deinem Gerät
site.not_kept_text: Du hast kein Netz, und diese Datei wurde noch nie geöffnet. Öffne sie einmal mit Netz, dann bleibt sie gespeichert.
site.not_found: Seite nicht gefunden
site.not_found_text: Unter dieser Adresse gibt es keine Seite. Vielleicht wurde sie verschoben oder umbenannt.
site.back: Zurück
site.to_front: Zur Startseite
site.sections: Abschnitte
site.other_pages: "{count} weitere Seiten"
site.roll: Würfeln
site.rolled: "Gewürfelt: {result}"

explore.kicker: Probier es aus
explore.less: "{input} senken"
explore.more: "{input} erhöhen"
explore.one_at_a_time: Jede Zeile weicht in einem Wert von der ersten ab.
explore.sampled: Das Ergebnis fällt mit seiner exakten Wahrscheinlichkeit; die Würfel zeigen einen möglichen Weg dorthin.
explore.copy: Link kopieren
explore.copied: Link kopiert.
explore.copy_yourself: "Diesen Link kopieren:"
explore.unpicked: Eigene Werte
explore.unavailable: Diese Chancen konnten nicht geladen werden. Prüfe die Verbindung oder lade die Seite neu.
explore.retry: Erneut versuchen
explore.modifier: "{name} ({amount})"
explore.modified: "Mit {modifiers} wird aus {before} eine {after}."
explore.modified_each: "Mit {modifiers} werden daraus {after}."
explore.also: Außerdem

glossary.title: Glossar
glossary.source: "In den Regeln:"
glossary.endings: e en er ern es n s

dice.letter: W
dice.written: "{dice}"

number.one_in: "1 zu {value}"

value.yes: Ja
value.no: Nein
value.none: Nichts

figure.link: "Link zu {title}"
figure.link_untitled: Link zu dieser Tabelle
figure.pair: "{name}: {value}"
figure.given: "Es zählen nur Würfe, für die gilt: {test}."
figure.cut_off: "Explodierende Würfel werden nur begrenzt verfolgt; so fehlt eine Chance von höchstens {chance}."

calc.cut_off_mark: "≈"

phrase.is: "{name} ist {value}"
phrase.is_not: "{name} ist nicht {value}"
phrase.not: "Nicht {name}"
phrase.between: "{low} bis {high}"
phrase.the: "{name}"
phrase.of: "{name} von {owner}"
phrase.of_plural: "{name} von {owner}"
phrase.quoted: "„{text}“"
phrase.nouns: capital
phrase.plural: punkte ungen keiten wunden münzen vorräte
phrase.singular: ""

odds.title: "Chancen: {rule}"
odds.outcome: Ausgang
odds.result: Ergebnis
odds.chance: Chance
odds.value: Wert
odds.at_least: Mindestens
odds.at_most: Höchstens
odds.at_least_of: "{name}, mindestens"
odds.at_most_of: "{name}, höchstens"
odds.mean: Mittelwert
odds.mean_of: "{name} (Mittelwert)"
odds.chance_of: "Chance: {name}"
odds.each_chance: "Jede Zahl ist die Chance auf „{name}“."
odds.each_mean: "Jede Zahl ist der Mittelwert von „{name}“."
odds.refused: Nicht erlaubt
odds.fractions: Exakte Brüche
odds.download: CSV herunterladen
odds.numbers: Zahlen anzeigen
odds.plot: "Liniendiagramm: {title}"

csv.above: "{name} (Zähler)"
csv.below: "{name} (Nenner)"

chart.what: Was geschieht
chart.impossible: Hier nicht möglich
chart.no_change: Keine Änderung
chart.or: oder
chart.other: etwas anderes
chart.varied: "Die Chancen gelten für jede Wahl von {inputs}."

strategy.title: "Bestes Spiel: {rule}"
strategy.aim: "Ziel: {aim}."
strategy.best_chance: "Bei bestem Spiel beträgt die Chance {value}."
strategy.best_mean: "Bei bestem Spiel beträgt der Mittelwert {value}."
strategy.gain: Gewinn
strategy.gain_chance: Der Gewinn gibt an, um wie viel eine Wahl die Chance gegenüber der schlechtesten erhöht.
strategy.gain_mean: Der Gewinn gibt an, um wie viel eine Wahl den Mittelwert gegenüber der schlechtesten erhöht.
strategy.range: "{low}–{high}"
strategy.copies: "{count} × {item}"
strategy.left: Verbleibende Runden
strategy.count: "{name}: Anzahl"
strategy.count_of: "{name}: {item}"
strategy.total: "{name}: Summe"
strategy.top: "{name}: höchster Wert"
strategy.unnamed: Steht noch aus
strategy.any: Beliebig
strategy.all: Alle
strategy.none: Keine
strategy.highest: Der höchste
strategy.lowest: Der niedrigste
strategy.highest_by: "Höchster Wert in {field}"
strategy.lowest_by: "Niedrigster Wert in {field}"
strategy.alike: Der größte Pasch
strategy.matching: Der größte Pasch (von zweien der höhere)
strategy.at_least: "Jede {value} oder höher"
strategy.at_most: "Jede {value} oder niedriger"
strategy.at_least_by: "Alle mit {field} {value} oder mehr"
strategy.at_most_by: "Alle mit {field} {value} oder weniger"
strategy.different: Von jedem einen
strategy.best_few: "Die {value} höchsten"
strategy.worst_few: "Die {value} niedrigsten"

example.kind: Beispiel
example.changes: Was sich ändert

narration.roll: "Würfle {dice}"
narration.reroll: "Würfle {dice} neu"
narration.draw: Ziehe
narration.draws: "Ziehe {count}"
narration.answer: "{question} {choice}."
narration.choice: "Wähle {name}: {choice}."
narration.pick: Wähle zufällig
narration.roll_for: "{roll} ({name})"
narration.pick_from: "{roll} aus {name}"
narration.roll_aside: "{roll} ({name})"
narration.roll_on: "{roll} auf {name}"
narration.holds: "{name} enthält {value}"
narration.holds_plural: "{name} sind {value}"
narration.value: "{value}."
narration.exploding: "{roll}, explodierend"
narration.kh:
  one: "{roll}, behalte den höchsten"
  other: "{roll}, behalte die höchsten {count}"
narration.kl:
  one: "{roll}, behalte den niedrigsten"
  other: "{roll}, behalte die niedrigsten {count}"
narration.dh:
  one: "{roll}, streiche den höchsten"
  other: "{roll}, streiche die höchsten {count}"
narration.dl:
  one: "{roll}, streiche den niedrigsten"
  other: "{roll}, streiche die niedrigsten {count}"
narration.rolls: "{roll}, {count}-mal"
narration.total: Summe
narration.dropped: "{face} (gestrichen)"
narration.extra: "{face} (zusätzlich)"
narration.plain_names: die dice roll rolls rolled pool total result würfel wurf würfe summe ergebnis

effect.owned: "{owner} · {name}"
effect.changed: "{name} {before} → {after}"
effect.replaced: "{name}: {before} → {after}"
effect.cleared: nichts
effect.moved: "{name} {amount}"
effect.added: "{name}: erhält {value}"
effect.removed: "{name}: verliert {value}"

setting.owner: "{name}."
setting.list: "{details}."
setting.number: "{name} {value}"
setting.other: "{name}: {value}"
setting.no: "{name}: nein"

change.rises: "{name} steigt von {before} auf {after}."
change.rises_plural: "{name} steigen von {before} auf {after}."
change.falls: "{name} sinkt von {before} auf {after}."
change.falls_plural: "{name} sinken von {before} auf {after}."
change.goes: "{name} wechselt von {before} zu {after}."
change.goes_plural: "{name} wechseln von {before} zu {after}."
change.now: "{name} ist jetzt {after}."
change.now_plural: "{name} sind jetzt {after}."
change.reads: "{name} lautet jetzt: {value}"
change.reads_plural: "{name} lauten jetzt: {value}"
change.cleared: "Lösche {name}."
change.cleared_plural: "Lösche {name}."
change.added: "Trage {value} unter {name} ein."
change.removed: "Streiche {value} unter {name}."
change.ticked: "Kreuze „{name}“ an."
change.ticked_for: "Kreuze „{name}“ bei {owner} an."
change.unticked: "Entferne das Kreuz bei „{name}“."
change.unticked_for: "Entferne für {owner} das Kreuz bei „{name}“."
change.held_by: "{holder}: {sentence}"

reason.sentence: "{reason}."
reason.and: "{first}, und {second}"
reason.but: "{first}, aber {second}"
reason.which: "{first}; das {second}"
reason.yet: "{first}, aber {second}"
reason.not: "{first}, nicht {other}"
reason.is: "{name} ist {value}"
reason.is_plural: "{name} sind {value}"
reason.comes_to: "zusammen sind es {value}"
reason.reaches: "erreicht {other}"
reason.enough: reicht gerade
reason.only: "nur {count}"
reason.above: "steht über {other}"
reason.below: "steht unter {other}"
reason.short: "verfehlt {other}"
reason.beats: "übertrifft {other}"
reason.does_not_beat: "übertrifft {other} nicht"
reason.over: "ist mehr als {other}"
reason.under: "ist weniger als {other}"
reason.within: "ist nicht mehr als {other}"
reason.matches: "trifft genau {other}"
reason.inside: "liegt im Bereich {other}"
reason.outside: "liegt nicht im Bereich {other}"
reason.needed: "{value} (nötig für {outcome})"
reason.value_of: "{name} ({value})"
reason.value_beside: "{value} ({name})"
reason.flag: "{name}? {value}."
reason.includes: "{name} enthält {value}"
reason.includes_plural: "{name} enthalten {value}"
reason.lacks: "{name} enthält {value} nicht"
reason.lacks_plural: "{name} enthalten {value} nicht"
reason.plus: "{first} plus {second}"
reason.minus: "{first} minus {second}"
reason.times: "{first} mal {second}"
reason.number_of: "die Anzahl ({name})"
reason.or_more: "{value} oder mehr"
reason.or_less: "{value} oder weniger"
reason.rolls: die dice roll rolled würfel wurf
reason.roll: der Wurf
reason.draw: die Ziehung
reason.kept: die Summe der behaltenen Würfel
reason.kh_die: der höchste Würfel
reason.kl_die: der niedrigste Würfel
reason.kh_card: die höchste Karte
reason.kl_card: die niedrigste Karte
reason.count_die: die Zahl der Würfel
reason.count_card: die Zahl der Karten
reason.none_die: "kein Würfel zeigt {faces}"
reason.one_die: "ein Würfel zeigt {faces}"
reason.many_die: "{count} Würfel zeigen {faces}"
reason.none_card: "keine Karte zeigt {faces}"
reason.one_card: "eine Karte zeigt {faces}"
reason.many_card: "{count} Karten zeigen {faces}"
reason.largest_set: die Größe des größten Paschs
reason.next_set: die Größe des nächsten Paschs
reason.straight: die Länge der längsten Straße

claim.mark: geprüft
claim.proved: Anhand der Regeln geprüft
claim.why: "Das ist bewiesen, nicht nur erprobt: Kein Fall spricht dagegen, wie die Würfel auch fallen."
claim.why_sometimes: "Das ist bewiesen: Es wurde ein Fall gefunden, in dem es eintritt."
claim.why_refused: "Das ist bewiesen, nicht nur erprobt: Die Regeln lassen keinen solchen Fall zu."
claim.chosen: "Der Beweis gilt für ausgewählte Werte von: {inputs}."
claim.kind: Falsche Behauptung
claim.false: Nach diesen Regeln falsch
claim.counterexample: Hier ist ein Gegenbeispiel.
claim.chance: "Ein solcher Wurf hat eine Chance von {chance}."
claim.never_happens: Kein Wurf führt dazu.
claim.tried: Erprobt, nicht bewiesen.
claim.thought_false: Vermutlich falsch, nicht bewiesen.
claim.none_against: "Es gilt in jedem erprobten Fall, insgesamt {cases}."
claim.none_for: "Es tritt in keinem erprobten Fall ein, insgesamt {cases}."
claim.lists: "Listen bis zur Länge {count}"
claim.numbers: "{low} bis {high}"
claim.texts:
  one: ein Text
  other: "{count} verschiedene Texte"
claim.only: "nur {value}"

table.result: Ergebnis
table.roll_on: "würfle auf {table}"
table.roll_twice_on: "würfle zweimal auf {table}"
table.roll_times_on: "würfle {count}-mal auf {table}"
table.roll_again: würfle erneut
table.roll_twice_again: würfle noch zweimal
table.roll_times_again: "würfle noch {count}-mal"
table.no_repeats: "{rolls}, ohne Wiederholungen"
table.blank: "[{table}]"
table.blanks: "[{count} × {table}]"
table.different_blanks: "[{count} verschiedene: {table}]"
table.another_blank: "[{table}, etwas anderes]"

catalogue.group: "{name} {value}"
catalogue.lead: "{name}."
catalogue.others: Sonstige
catalogue.empty: Keine Einträge.
catalogue.filter: Filtern
catalogue.filters: "{title} filtern"
catalogue.any: Alle
catalogue.count: "{shown} von {all} angezeigt"
catalogue.clear: Alle anzeigen

import.moves: Spielzüge
import.assets: Stärken
import.oracles: Orakel
import.credits: Mitwirkende
import.expansion: "Eine Erweiterung für {game}."
import.details: Einzelheiten
import.see: "{text} (siehe {links})"
import.rolls: "Würfle {count}-mal."
import.taken: "● {text}"
import.open: "○ {text}"
import.based_on: "Dieses Werk beruht auf:"
import.by: "{title}, von {authors}"
import.licensed: "{source}. Verwendet unter {licence}."
import.unlicensed: "{source}. Es ist keine Lizenz angegeben."
import.changed: Der Text wurde aus seiner Datasworn-Datei übernommen, neu gesetzt und gekürzt.

spoken.tick: Haken
spoken.cross: Kreuz
spoken.filled: gefüllt
spoken.empty: leer
spoken.star: Stern
spoken.arrow: zu

campaign.folder: Kampagnen
campaign.secret: Geheim
campaign.secret_known: "Geheim, eingeweiht: {names}"
campaign.secret_own: Nur für dich
campaign.sessions: Sitzungen
campaign.house_rules: Hausregeln
campaign.house_rule: "{name}: {value} statt {usual}"
campaign.part: "{title}, Teil {number}"
campaign.earlier: Voriger Teil
campaign.later: Nächster Teil

chronicle.title: Chronik
chronicle.about: Jedes Ereignis mit seinen Würfeln
chronicle.session: "Sitzung {number}"
chronicle.continued: Fortsetzung
chronicle.empty: Es wurde noch keine Sitzung gespielt.
chronicle.new_rules: Hier ändern sich die Regeln
chronicle.joins: "{name} kommt hinzu"
chronicle.leaves: "{name} scheidet aus"
chronicle.retires: "{name} scheidet aus"
chronicle.returns: "{name} ist wieder im Spiel"
chronicle.entry_retires: "{kind} aus dem Spiel: {name}"
chronicle.entry_returns: "{kind} wieder im Spiel: {name}"
chronicle.working: Wie es dazu kam
chronicle.made_secret: "{name} wird vor der Gruppe verborgen"
chronicle.made_shared: "{name} ist nur einigen am Tisch bekannt"
chronicle.made_public: "{name} wird der Gruppe enthüllt"
chronicle.revealed: "{name} wird aufgedeckt: {value}"
chronicle.concealed: "{name} wird verdeckt"

recap.title: Rückblick
recap.about: Die letzte Sitzung und was auf dem Spiel steht
recap.of: "Rückblick: {session}"
recap.print: Auf einer Seite drucken
recap.unplayed: "Noch nichts verzeichnet: {sessions}."
recap.happened: Was geschah
recap.chronicle: In der Chronik lesen, mit den Würfeln
recap.changed: Was sich geändert hat
recap.unchanged: Die Ereignisse dieser Sitzung lassen die Bögen, wie sie waren.
recap.fewer_events: "Aus Platzgründen ausgelassene Ereignisse: {count} von {all}. Die Chronik hat sie alle."
recap.fewer_changes: "Aus Platzgründen ausgelassene Änderungen: {count} von {all}. Der Rückblick auf der Website hat sie alle."
recap.fewer_risks: "Aus Platzgründen ausgelassene Risiken: {count} von {all}, keines über {chance}. Der Rückblick auf der Website hat sie alle."
recap.cut_short: Ein Text, der auf […] endet, ist gekürzt. Die Chronik hat ihn ganz.
risk.title: In Gefahr
risk.reading: Die exakten Chancen, wenn jede Regel jetzt gespielt würde, allein nach den Bögen.
risk.none: Soweit die Bögen es zeigen, ist jetzt nichts in Gefahr.
risk.falls: "{name} sinkt"
risk.flips: "„{name}“ ändert sich"
risk.who: Wer
risk.to_lowest: "{chance} bis auf {value}, den Tiefstwert"
risk.lowest: "Das wäre {value}, der Tiefstwert"
risk.lost: "{chance}, verloren zu gehen"
risk.assumed: "Angenommen: {inputs}."
risk.input: "{name} ({value})"
risk.holder: wer es hat
risk.best_play: Entschieden wird nach bestem Spiel.
risk.unknown: "Ausgelassen, wo die Bögen nicht genug sagen: {rules}."
risk.unworked: "Ausgelassen, wo sich die exakten Chancen nicht berechnen lassen: {rules}."

cast.title: Figuren
cast.sheets: Alle Bögen
cast.face_down: Verdeckt
cast.toward: "Gegenüber {name}"
cast.recent: Letzte Ereignisse
cast.retired: Aus dem Spiel
cast.retired_in: "Seit Sitzung {number} aus dem Spiel"

history.title: Verlauf
history.about: Wie sich Werte und Zustände verändert haben
history.reading: Jedes Diagramm folgt einem Wert, der sich verändert hat. Unten stehen die Nummern der Sitzungen.
history.session: Sitzung
history.plot: "{name}, der Reihe nach: {values}"
history.empty: Noch hat sich kein Wert oder Zustand verändert.

map.title: Beziehungskarte
map.about: Wer wie zu wem steht
map.drawing: Eine Zeichnung der unten aufgeführten Beziehungen.
map.tie: "{holder} gegenüber {target}. {what}."
map.arrows: Ein Pfeil geht von der Figur aus, die die Beziehung hat.
map.thickness: Je höher der Wert, desto dicker ist er.
map.outsiders: Ein offener Kreis steht für Außenstehende.
map.secret: Ein gestrichelter Pfeil ist geheim.
map.picking: Zeige oder tippe auf einen Namen, um seine Beziehungen hervorzuheben.
map.secret_squares: Ein gestrichelt umrandetes Feld ist geheim.
map.aside: "{name} ({remark})"
map.grid_title: Alle Beziehungen im Raster
map.grid: Eine Zeile zeigt, wie jemand zu den anderen steht, eine Spalte, wie die anderen zu dieser Figur stehen.
map.list: Alle Beziehungen
map.holder: Von
map.target: Gegenüber
map.what: Was
map.empty: Noch gibt es keine Beziehungen.

print.title: "{game}: {name}"
print.gm_edition: SL-Ausgabe · enthält Geheimnisse
print.player_edition: "Nur für {name} · enthält Geheimnisse"
print.contents: Inhalt
print.part: "Teil {number}"
print.index: Register
print.page: S.
print.face_down: Verdeckt
print.or_more: "{value}+"
print.or_less: "{value} oder weniger"
print.filled: "{label}: {filled} von {all}"
print.also: "Außerdem:"
print.retired: Aus dem Spiel
print.duplex: Beidseitig in Originalgröße drucken, an der langen Kante wenden.
print.no_backs: Diese Karten haben keine Rückseiten. Diese Seite nur einseitig drucken.
print.continued: "{title}, Fortsetzung"

downloads.title: Downloads
downloads.intro: Drucke in Originalgröße, nicht mit „An Seite anpassen“. Alles ist auch in Schwarzweiß lesbar.
downloads.none: Diese Kopie der Website wurde ohne ihre PDFs erstellt.
downloads.rulebook: Regelwerk
downloads.book: "Buch, {paper}"
downloads.booklet: Heft zum Falten
downloads.ebook: E-Book
downloads.sheets: Bögen
downloads.fillable_on: "Ausfüllbar, {paper}"
downloads.cards: Karten
downloads.aids: Spielhilfen
downloads.whole_cast: Alle Figuren
downloads.recap: Rückblick auf die letzte Sitzung
downloads.blank: Leer
downloads.fillable: Ausfüllbar
downloads.to_cut: Karten zum Ausschneiden
downloads.this_page: Diese Seite drucken
downloads.this_sheet: Diesen Bogen drucken
downloads.link: "{name}: {link} (PDF)"
downloads.ebook_link: "{name}: {link} (EPUB)"

epub.cover: Umschlag
epub.cover_of: "Der Umschlag von {title}"
epub.start: Zum Anfang
