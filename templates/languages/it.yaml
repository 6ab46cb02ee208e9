# words.yaml in Italian, machine-translated. Babel gives the marks in numbers, "and" and "or".
# A game's labels stand without articles, since their gender isn't known.

page.home: Inizio
page.secret: Solo per il GM
page.secret_title: "{title} (segreto)"

site.gm_name: "{name} (edizione del GM)"
site.player_name: "{name} (per {player})"
site.gm_banner: Edizione del GM · contiene segreti
site.to_dark: Passa al tema scuro
site.to_light: Passa al tema chiaro
site.search: Cerca
site.search_hint: Scrivi il nome di una regola o parole che contiene.
site.search_loading: Preparazione…
site.search_failed: Impossibile caricare la ricerca. Riprova quando c’è campo.
site.search_found: "Risultati: {count}"
site.search_none: Nessun risultato. Prova un’altra parola.
site.search_more: Altri risultati
site.search_secrets: Contiene segreti
site.search_close: Chiudi la ricerca
site.kept: Questo sito è salvato sul tuo dispositivo e funziona anche senza rete.
site.not_kept: Non è sul tuo dispositivo
site.not_kept_text: Non c’è campo e questo file non è mai stato aperto. Aprilo una volta quando c’è campo e resterà salvato.
site.not_found: Pagina non trovata
site.not_found_text: A questo indirizzo non c’è nessuna pagina. Forse è stata spostata o rinominata.
site.back: Indietro
site.to_front: Vai alla pagina iniziale
site.sections: Sezioni
site.other_pages: Altre {count} pagine
site.roll: Tira
site.rolled: "Risultato: {result}"

explore.kicker: Prova
explore.less: "Diminuisci {input}"
explore.more: "Aumenta {input}"
explore.one_at_a_time: Ogni riga cambia un solo valore della prima.
explore.sampled: Il risultato esce con la sua probabilità esatta; i dadi mostrano un modo per ottenerlo.
explore.copy: Copia link
explore.copied: Link copiato.
explore.copy_yourself: "Copia questo link:"
explore.unpicked: I tuoi valori
explore.unavailable: Impossibile caricare queste probabilità. Controlla la connessione o ricarica la pagina.
explore.retry: Riprova
explore.modifier: "{name} ({amount})"
explore.modified: "Con {modifiers}, {before} diventa {after}."
explore.modified_each: "Con {modifiers}, diventano {after}."
explore.also: Inoltre

glossary.title: Glossario
glossary.source: "Nelle regole:"
glossary.endings: ""

dice.letter: d
dice.written: "{dice}"

number.one_in: "1 su {value}"

value.yes: Sì
value.no: "No"
value.none: Niente

figure.link: "Link a {title}"
figure.link_untitled: Link a questa tabella
figure.pair: "{name}: {value}"
figure.given: "Contano solo i tiri in cui {test}."
figure.cut_off: "I dadi esplosivi sono seguiti solo fino a un certo punto, il che esclude una probabilità di {chance} al massimo."

calc.cut_off_mark: "≈"

phrase.is: "{name} è {value}"
phrase.is_not: "{name} non è {value}"
phrase.not: "Non {name}"
phrase.between: "da {low} a {high}"
phrase.the: "{name}"
phrase.of: "{name} di {owner}"
phrase.of_plural: "{name} di {owner}"
phrase.quoted: "«{text}»"
phrase.nouns: capital
phrase.plural: punti ferite danni dadi monete carte
phrase.singular: ""

odds.title: "Probabilità: {rule}"
odds.outcome: Esito
odds.result: Risultato
odds.chance: Probabilità
odds.value: Valore
odds.at_least: Almeno
odds.at_most: Al massimo
odds.at_least_of: "{name}, almeno"
odds.at_most_of: "{name}, al massimo"
odds.mean: Media
odds.mean_of: "{name} (media)"
odds.chance_of: "Probabilità: {name}"
odds.each_chance: "Ogni cifra è la probabilità di «{name}»."
odds.each_mean: "Ogni cifra è la media di «{name}»."
odds.refused: Non consentito
odds.fractions: Frazioni esatte
odds.download: Scarica il CSV
odds.numbers: Mostra i numeri
odds.plot: "Grafico a linee: {title}"

csv.above: "{name} (numeratore)"
csv.below: "{name} (denominatore)"

chart.what: Cosa succede
chart.impossible: Impossibile qui
chart.no_change: Nessun cambiamento
chart.or: o
chart.other: altro
chart.varied: "Le probabilità sono per ogni scelta di {inputs}."

strategy.title: "Gioco ottimale: {rule}"
strategy.aim: "Obiettivo: {aim}."
strategy.best_chance: "Giocando al meglio, la probabilità è {value}."
strategy.best_mean: "Giocando al meglio, la media è {value}."
strategy.gain: Guadagno
strategy.gain_chance: Il guadagno è quanto una scelta aggiunge alla probabilità, rispetto alla peggiore.
strategy.gain_mean: Il guadagno è quanto una scelta aggiunge alla media, rispetto alla peggiore.
strategy.range: "{low}–{high}"
strategy.copies: "{count} × {item}"
strategy.left: Turni rimasti
strategy.count: "{name}: quantità"
strategy.count_of: "{name}: {item}"
strategy.total: "{name}: totale"
strategy.top: "{name}: massimo"
strategy.unnamed: In arrivo
strategy.any: Qualsiasi
strategy.all: Tutti
strategy.none: Nessuno
strategy.highest: Il più alto
strategy.lowest: Il più basso
strategy.highest_by: "Massimo di {field}"
strategy.lowest_by: "Minimo di {field}"
strategy.alike: Il gruppo di uguali più numeroso
strategy.matching: Il gruppo di uguali più numeroso (tra due, il più alto)
strategy.at_least: "Ogni {value} o più"
strategy.at_most: "Ogni {value} o meno"
strategy.at_least_by: "Ognuno con {field} {value} o più"
strategy.at_most_by: "Ognuno con {field} {value} o meno"
strategy.different: Uno per tipo
strategy.best_few: "I {value} più alti"
strategy.worst_few: "I {value} più bassi"

example.kind: Esempio
example.changes: Cosa cambia

narration.roll: "Tira {dice}"
narration.reroll: "Ritira {dice}"
narration.draw: Pesca
narration.draws: "Pesca {count}"
narration.answer: "{question} {choice}."
narration.choice: "Scegli {name}: {choice}."
narration.pick: Scegli a caso
narration.roll_for: "{roll} ({name})"
narration.pick_from: "{roll} da {name}"
narration.roll_aside: "{roll} ({name})"
narration.roll_on: "{roll} su {name}"
narration.holds: "{name} contiene {value}"
narration.holds_plural: "{name} sono {value}"
narration.value: "{value}."
narration.exploding: "{roll}, con esplosione"
narration.kh:
  one: "{roll}, tieni il più alto"
  other: "{roll}, tieni i {count} più alti"
narration.kl:
  one: "{roll}, tieni il più basso"
  other: "{roll}, tieni i {count} più bassi"
narration.dh:
  one: "{roll}, scarta il più alto"
  other: "{roll}, scarta i {count} più alti"
narration.dl:
  one: "{roll}, scarta il più basso"
  other: "{roll}, scarta i {count} più bassi"
narration.rolls: "{roll}, {count} volte"
narration.total: Totale
narration.dropped: "{face} (scartato)"
narration.extra: "{face} (extra)"
narration.plain_names: die dice roll rolls rolled pool total result dado dadi tiro tiri riserva totale risultato

effect.owned: "{owner} · {name}"
effect.changed: "{name} {before} → {after}"
effect.replaced: "{name}: {before} → {after}"
effect.cleared: niente
effect.moved: "{name} {amount}"
effect.added: "{name}: ottiene {value}"
effect.removed: "{name}: perde {value}"

setting.owner: "{name}."
setting.list: "{details}."
setting.number: "{name} {value}"
setting.other: "{name}: {value}"
setting.no: "{name}: no"

change.rises: "{name} sale da {before} a {after}."
change.rises_plural: "{name} salgono da {before} a {after}."
change.falls: "{name} scende da {before} a {after}."
change.falls_plural: "{name} scendono da {before} a {after}."
change.goes: "{name} passa da {before} a {after}."
change.goes_plural: "{name} passano da {before} a {after}."
change.now: "{name} ora è {after}."
change.now_plural: "{name} ora sono {after}."
change.reads: "{name} ora riporta: {value}"
change.reads_plural: "{name} ora riportano: {value}"
change.cleared: "Cancella {name}."
change.cleared_plural: "Cancella {name}."
change.added: "Aggiungi {value} a {name}."
change.removed: "Togli {value} da {name}."
change.ticked: "Spunta «{name}»."
change.ticked_for: "Spunta «{name}» per {owner}."
change.unticked: "Togli la spunta a «{name}»."
change.unticked_for: "Togli la spunta a «{name}» per {owner}."
change.held_by: "{holder}: {sentence}"

reason.sentence: "{reason}."
reason.and: "{first}, e {second}"
reason.but: "{first}, ma {second}"
reason.which: "{first}, che {second}"
reason.yet: "{first} ma {second}"
reason.not: "{first}, non {other}"
reason.is: "{name} è {value}"
reason.is_plural: "{name} sono {value}"
reason.comes_to: "in tutto fa {value}"
reason.reaches: "raggiunge {other}"
reason.enough: basta appena
reason.only: "solo {count}"
reason.above: "sta sopra {other}"
reason.below: "sta sotto {other}"
reason.short: "non raggiunge {other}"
reason.beats: "batte {other}"
reason.does_not_beat: "non batte {other}"
reason.over: "supera {other}"
reason.under: "resta sotto {other}"
reason.within: "non supera {other}"
reason.matches: "eguaglia {other}"
reason.inside: "rientra nell’intervallo {other}"
reason.outside: "è fuori dall’intervallo {other}"
reason.needed: "{value} (necessario per {outcome})"
reason.value_of: "{name} ({value})"
reason.value_beside: "{value} ({name})"
reason.flag: "{name}? {value}."
reason.includes: "{name} comprende {value}"
reason.includes_plural: "{name} comprendono {value}"
reason.lacks: "{name} non comprende {value}"
reason.lacks_plural: "{name} non comprendono {value}"
reason.plus: "{first} più {second}"
reason.minus: "{first} meno {second}"
reason.times: "{first} per {second}"
reason.number_of: "il numero di {name}"
reason.or_more: "{value} o più"
reason.or_less: "{value} o meno"
reason.rolls: die dice roll rolled dado dadi tiro
reason.roll: il tiro
reason.draw: la pescata
reason.kept: il totale tenuto
reason.kh_die: il dado più alto
reason.kl_die: il dado più basso
reason.kh_card: la carta più alta
reason.kl_card: la carta più bassa
reason.count_die: il numero di dadi
reason.count_card: il numero di carte
reason.none_die: "nessun dado mostra {faces}"
reason.one_die: "un dado mostra {faces}"
reason.many_die: "{count} dadi mostrano {faces}"
reason.none_card: "nessuna carta mostra {faces}"
reason.one_card: "una carta mostra {faces}"
reason.many_card: "{count} carte mostrano {faces}"
reason.largest_set: la dimensione del gruppo di uguali più grande
reason.next_set: la dimensione del gruppo di uguali successivo
reason.straight: la lunghezza della scala più lunga

claim.mark: verificato
claim.proved: Verificato sulle regole
claim.why: "È dimostrato, non solo provato: nessun caso lo contraddice, comunque cadano i dadi."
claim.why_sometimes: "È dimostrato: è stato trovato un caso in cui accade."
claim.why_refused: "È dimostrato, non solo provato: le regole rifiutano ogni caso del genere."
claim.chosen: "La dimostrazione vale per certi valori di: {inputs}."
claim.kind: Affermazione falsa
claim.false: Falso con queste regole
claim.counterexample: Ecco un controesempio.
claim.chance: "Un tiro così ha probabilità {chance}."
claim.never_happens: Nessun tiro lo fa accadere.
claim.tried: Provato, non dimostrato.
claim.thought_false: Ritenuto falso, non dimostrato.
claim.none_against: "Vale in ogni caso provato, {cases} in tutto."
claim.none_for: "Non accade in nessun caso provato, {cases} in tutto."
claim.lists: "elenchi lunghi fino a {count}"
claim.numbers: "da {low} a {high}"
claim.texts:
  one: un testo
  other: "{count} testi diversi"
claim.only: "solo {value}"

table.result: Risultato
table.roll_on: "tira su {table}"
table.roll_twice_on: "tira due volte su {table}"
table.roll_times_on: "tira {count} volte su {table}"
table.roll_again: tira di nuovo
table.roll_twice_again: tira altre due volte
table.roll_times_again: "tira altre {count} volte"
table.no_repeats: "{rolls}, senza ripetizioni"
table.blank: "[{table}]"
table.blanks: "[{count} × {table}]"
table.different_blanks: "[{count} diversi: {table}]"
table.another_blank: "[{table}, un altro]"

catalogue.group: "{name} {value}"
catalogue.lead: "{name}."
catalogue.others: Altri
catalogue.empty: Niente da mostrare.
catalogue.filter: Filtra
catalogue.filters: "Filtra {title}"
catalogue.any: Tutti
catalogue.count: "{shown} su {all}"
catalogue.clear: Mostra tutto

import.moves: Mosse
import.assets: Risorse
import.oracles: Oracoli
import.credits: Riconoscimenti
import.expansion: "Un’espansione per {game}."
import.details: Dettagli
import.see: "{text} (vedi {links})"
import.rolls: "Tira {count} volte."
import.taken: "● {text}"
import.open: "○ {text}"
import.based_on: "Quest’opera si basa su:"
import.by: "{title}, di {authors}"
import.licensed: "{source}. Usato con licenza {licence}."
import.unlicensed: "{source}. Non è indicata alcuna licenza."
import.changed: Il testo è stato convertito dal suo file Datasworn e reimpaginato, e alcune parti sono state omesse.

spoken.tick: spunta
spoken.cross: croce
spoken.filled: pieno
spoken.empty: vuoto
spoken.star: stella
spoken.arrow: a

campaign.folder: Campagne
campaign.secret: Segreto
campaign.secret_known: "Segreto, noto a {names}"
campaign.secret_own: Solo per i tuoi occhi
campaign.sessions: Sessioni
campaign.house_rules: Regole della casa
campaign.house_rule: "{name}: {value}, invece di {usual}"
campaign.part: "{title}, parte {number}"
campaign.earlier: Parte precedente
campaign.later: Parte successiva

chronicle.title: Cronaca
chronicle.about: Ogni evento, con i suoi dadi
chronicle.session: "Sessione {number}"
chronicle.continued: continua
chronicle.empty: Non è stata ancora giocata nessuna sessione.
chronicle.new_rules: Qui cambiano le regole
chronicle.joins: "{name} entra in scena"
chronicle.leaves: "{name} esce di scena"
chronicle.retires: "{name} si ritira"
chronicle.returns: "{name} torna in gioco"
chronicle.entry_retires: "{kind} fuori dal gioco: {name}"
chronicle.entry_returns: "{kind} di nuovo in gioco: {name}"
chronicle.working: Come si è risolto
chronicle.made_secret: "Si nasconde {name} ai giocatori"
chronicle.made_shared: "Solo alcuni giocatori conoscono {name}"
chronicle.made_public: "Si rivela {name} ai giocatori"
chronicle.revealed: "Si rivela {name}: {value}"
chronicle.concealed: "Si copre {name}"

recap.title: Riepilogo
recap.about: L’ultima sessione e ciò che è a rischio
recap.of: "Riepilogo: {session}"
recap.print: Stampalo su una pagina
recap.unplayed: "Non c’è ancora nulla di annotato per {sessions}."
recap.happened: Che cosa è successo
recap.chronicle: Leggilo nella cronaca, con i dadi
recap.changed: Che cosa è cambiato
recap.unchanged: Gli eventi di questa sessione lasciano le schede com’erano.
recap.fewer_events: "Eventi omessi per mancanza di spazio: {count} su {all}. La cronaca li ha tutti."
recap.fewer_changes: "Cambiamenti omessi per mancanza di spazio: {count} su {all}. Il riepilogo sul sito li ha tutti."
recap.fewer_risks: "Rischi omessi per mancanza di spazio: {count} su {all}, nessuno sopra {chance}. Il riepilogo sul sito li ha tutti."
recap.cut_short: Un testo che finisce con […] è abbreviato. La cronaca lo riporta intero.
risk.title: A rischio
risk.reading: Le probabilità esatte se ogni regola fosse giocata ora, solo in base alle schede.
risk.none: Per quanto dicono le schede, ora nulla è a rischio.
risk.falls: "{name} scende"
risk.flips: "«{name}» cambia"
risk.who: Chi
risk.to_lowest: "{chance} di arrivare a {value}, il minimo"
risk.lowest: "Arriverebbe a {value}, il minimo"
risk.lost: "{chance} di andare perso"
risk.assumed: "Si suppone: {inputs}."
risk.input: "{name} ({value})"
risk.holder: chi lo ha
risk.best_play: Le scelte seguono il gioco migliore.
risk.unknown: "Omesso dove le schede non dicono abbastanza: {rules}."
risk.unworked: "Omesso dove le probabilità esatte non si possono calcolare: {rules}."

cast.title: Personaggi
cast.sheets: Tutte le schede
cast.face_down: A faccia in giù
cast.toward: "Verso {name}"
cast.recent: Ultimi eventi
cast.retired: Fuori dal gioco
cast.retired_in: "Fuori dal gioco dalla sessione {number}"

history.title: Andamento
history.about: Come sono cambiati valori e stati
history.reading: Ogni grafico segue un valore che è cambiato. Le sessioni sono numerate in basso.
history.session: Sessione
history.plot: "{name}, in ordine: {values}"
history.empty: Nessun valore o stato è ancora cambiato.

map.title: Mappa delle relazioni
map.about: Cosa lega chi a chi
map.drawing: Un disegno dei legami elencati sotto.
map.tie: "{holder} verso {target}. {what}."
map.arrows: Ogni freccia parte da chi ha il legame.
map.thickness: È più spessa se il valore è più alto.
map.outsiders: Un cerchio vuoto è qualcuno di esterno.
map.secret: Una freccia tratteggiata è segreta.
map.picking: Indica o tocca un nome per evidenziarne i legami.
map.secret_squares: Una casella dal bordo tratteggiato è segreta.
map.aside: "{name} ({remark})"
map.grid_title: Tutti i legami in una griglia
map.grid: Una riga mostra i legami di qualcuno verso gli altri; una colonna, quelli degli altri nei suoi confronti.
map.list: Tutti i legami
map.holder: Da
map.target: Verso
map.what: Cosa
map.empty: Non ci sono ancora legami.

print.title: "{game}: {name}"
print.gm_edition: Edizione del GM · contiene segreti
print.player_edition: "Solo per {name} · contiene segreti"
print.contents: Sommario
print.part: "Parte {number}"
print.index: Indice analitico
print.page: p.
print.face_down: A faccia in giù
print.or_more: "{value}+"
print.or_less: "{value} o meno"
print.filled: "{label}: {filled} su {all}"
print.also: "Inoltre:"
print.retired: Fuori dal gioco
print.duplex: Stampa fronte-retro a dimensioni reali, girando sul lato lungo.
print.no_backs: Queste carte non hanno retro. Stampa questa pagina su un solo lato.
print.continued: "{title}, continua"

downloads.title: Download
downloads.intro: Stampa a dimensioni reali, senza «adatta alla pagina». Tutto si legge in bianco e nero.
downloads.none: Questa copia del sito è stata generata senza i PDF.
downloads.rulebook: Manuale
downloads.book: "Libro, {paper}"
downloads.booklet: Opuscolo da piegare
downloads.ebook: E-book
downloads.sheets: Schede
downloads.fillable_on: "Compilabile, {paper}"
downloads.cards: Carte
downloads.aids: Aiuti di gioco
downloads.whole_cast: Tutti i personaggi
downloads.recap: Riepilogo dell’ultima sessione
downloads.blank: In bianco
downloads.fillable: Compilabile
downloads.to_cut: Carte da ritagliare
downloads.this_page: Stampa questa pagina
downloads.this_sheet: Stampa questa scheda
downloads.link: "{name}: {link} (PDF)"
downloads.ebook_link: "{name}: {link} (EPUB)"

epub.cover: Copertina
epub.cover_of: "La copertina di {title}"
epub.start: Inizia a leggere
