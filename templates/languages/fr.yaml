# words.yaml in French, machine-translated. Babel gives the marks in numbers, "and" and "or".
# A game's labels stand without articles, since their gender isn't known.
# \_ is a space that doesn't break.

page.home: Accueil
page.secret: Réservé au MJ
page.secret_title: "{title} (secret)"

site.gm_name: "{name} (édition du MJ)"
site.player_name: "{name} (pour {player})"
site.gm_banner: Édition du MJ · contient des secrets
site.to_dark: Passer au thème sombre
site.to_light: Passer au thème clair
site.search: Rechercher
site.search_hint: Tapez le nom d’une règle ou des mots qu’elle contient.
site.search_loading: Préparation…
site.search_failed: La recherche n’a pas pu être chargée. Réessayez quand vous aurez du réseau.
site.search_found: "Résultats : {count}"
site.search_none: Aucun résultat. Essayez un autre mot.
site.search_more: Plus de résultats
site.search_secrets: Contient des secrets
site.search_close: Fermer la recherche
site.kept: Ce site est enregistré sur votre appareil et fonctionne hors connexion.
site.not_kept: Absent de votre appareil
site.not_kept_text: Il n’y a pas de réseau, et ce fichier n’a jamais été ouvert. Ouvrez-le une fois avec du réseau, et il sera conservé.
site.not_found: Page introuvable
site.not_found_text: Il n’y a pas de page à cette adresse. Elle a peut-être été déplacée ou renommée.
site.back: Retour
site.to_front: Aller à l’accueil
site.sections: Sections du site
site.other_pages: "{count} autres pages"
site.roll: Lancer
site.rolled: "Résultat\_: {result}"

explore.kicker: Essayez
explore.less: "Diminuer {input}"
explore.more: "Augmenter {input}"
explore.one_at_a_time: Chaque ligne diffère de la première par une seule valeur.
explore.sampled: "Le résultat est tiré selon sa probabilité exacte\_; les dés montrent une façon de l’obtenir."
explore.copy: Copier le lien
explore.copied: Lien copié.
explore.copy_yourself: "Copiez ce lien :"
explore.unpicked: Vos propres valeurs
explore.unavailable: Ces probabilités n’ont pas pu être chargées. Vérifiez la connexion ou rechargez la page.
explore.retry: Réessayer
explore.modifier: "{name} ({amount})"
explore.modified: "Avec {modifiers}, {before} devient {after}."
explore.modified_each: "Avec {modifiers}, ils deviennent {after}."
explore.also: En outre

glossary.title: Glossaire
glossary.source: "Dans les règles\_:"
glossary.endings: s x

dice.letter: d
dice.written: "{dice}"

number.one_in: "1 sur {value}"

value.yes: Oui
value.no: Non
value.none: Rien

figure.link: "Lien vers {title}"
figure.link_untitled: Lien vers cette table
figure.pair: "{name}\_: {value}"
figure.given: "Seuls comptent les jets où {test}."
figure.cut_off: "Les dés explosifs ne sont suivis que jusqu’à un certain point, ce qui omet une probabilité d’au plus {chance}."

calc.cut_off_mark: "≈"

phrase.is: "{name} est {value}"
phrase.is_not: "{name} n’est pas {value}"
phrase.not: "Pas {name}"
phrase.between: "{low} à {high}"
phrase.the: "{name}"
phrase.of: "{name} de {owner}"
phrase.of_plural: "{name} de {owner}"
phrase.quoted: "«\_{text}\_»"
phrase.nouns: capital
phrase.plural: s aux
phrase.singular: ss is us ps

odds.title: "Probabilités\_: {rule}"
odds.outcome: Issue
odds.result: Résultat
odds.chance: Probabilité
odds.value: Valeur
odds.at_least: Au moins
odds.at_most: Au plus
odds.at_least_of: "{name}, au moins"
odds.at_most_of: "{name}, au plus"
odds.mean: Moyenne
odds.mean_of: "{name} (moyenne)"
odds.chance_of: "Probabilité\_: {name}"
odds.each_chance: "Chaque nombre est la probabilité de «\_{name}\_»."
odds.each_mean: "Chaque nombre est la moyenne de «\_{name}\_»."
odds.refused: Non autorisé
odds.fractions: Fractions exactes
odds.download: Télécharger le CSV
odds.numbers: Afficher les nombres
odds.plot: "Courbe\_: {title}"

csv.above: "{name} (numérateur)"
csv.below: "{name} (dénominateur)"

chart.what: Ce qui se passe
chart.impossible: Impossible ici
chart.no_change: Aucun changement
chart.or: ou
chart.other: autre chose
chart.varied: "Les probabilités sont données pour chaque choix de {inputs}."

strategy.title: "Jeu optimal\_: {rule}"
strategy.aim: "But\_: {aim}."
strategy.best_chance: "En jouant au mieux, la probabilité est de {value}."
strategy.best_mean: "En jouant au mieux, la moyenne est de {value}."
strategy.gain: Gain
strategy.gain_chance: Le gain est ce qu’un choix ajoute à la probabilité, par rapport au pire.
strategy.gain_mean: Le gain est ce qu’un choix ajoute à la moyenne, par rapport au pire.
strategy.range: "{low}–{high}"
strategy.copies: "{count} × {item}"
strategy.left: Tours restants
strategy.count: "{name}\_: nombre"
strategy.count_of: "{name}\_: {item}"
strategy.total: "{name}\_: total"
strategy.top: "{name}\_: maximum"
strategy.unnamed: À venir
strategy.any: Peu importe
strategy.all: Tous
strategy.none: Aucun
strategy.highest: Le plus haut
strategy.lowest: Le plus bas
strategy.highest_by: "Maximum de {field}"
strategy.lowest_by: "Minimum de {field}"
strategy.alike: Le plus grand groupe de faces identiques
strategy.matching: Le plus grand groupe de faces identiques (à égalité, le plus haut)
strategy.at_least: "Chaque {value} ou plus"
strategy.at_most: "Chaque {value} ou moins"
strategy.at_least_by: "Chacun avec {field} {value} ou plus"
strategy.at_most_by: "Chacun avec {field} {value} ou moins"
strategy.different: Un de chaque
strategy.best_few: "Les {value} plus hauts"
strategy.worst_few: "Les {value} plus bas"

example.kind: Exemple
example.changes: Ce qui change

narration.roll: "Lancez {dice}"
narration.reroll: "Relancez {dice}"
narration.draw: Piochez
narration.draws: "Piochez-en {count}"
narration.answer: "{question} {choice}."
narration.choice: "Choisissez {name}\_: {choice}."
narration.pick: Tirez au hasard
narration.roll_for: "{roll} ({name})"
narration.pick_from: "{roll} dans {name}"
narration.roll_aside: "{roll} ({name})"
narration.roll_on: "{roll} sur {name}"
narration.holds: "{name} contient {value}"
narration.holds_plural: "{name} sont {value}"
narration.value: "{value}."
narration.exploding: "{roll}, avec explosion"
narration.kh:
  one: "{roll}, gardez le plus haut"
  other: "{roll}, gardez les {count} plus hauts"
narration.kl:
  one: "{roll}, gardez le plus bas"
  other: "{roll}, gardez les {count} plus bas"
narration.dh:
  one: "{roll}, écartez le plus haut"
  other: "{roll}, écartez les {count} plus hauts"
narration.dl:
  one: "{roll}, écartez le plus bas"
  other: "{roll}, écartez les {count} plus bas"
narration.rolls: "{roll}, {count} fois"
narration.total: Total
narration.dropped: "{face} (écarté)"
narration.extra: "{face} (en plus)"
narration.plain_names: die dice roll rolls rolled pool total result dé dés jet jets réserve résultat

effect.owned: "{owner} · {name}"
effect.changed: "{name} {before} → {after}"
effect.replaced: "{name}\_: {before} → {after}"
effect.cleared: rien
effect.moved: "{name} {amount}"
effect.added: "{name}\_: gagne {value}"
effect.removed: "{name}\_: perd {value}"

setting.owner: "{name}."
setting.list: "{details}."
setting.number: "{name} {value}"
setting.other: "{name}\_: {value}"
setting.no: "{name}\_: non"

change.rises: "{name} monte de {before} à {after}."
change.rises_plural: "{name} montent de {before} à {after}."
change.falls: "{name} descend de {before} à {after}."
change.falls_plural: "{name} descendent de {before} à {after}."
change.goes: "{name} passe de {before} à {after}."
change.goes_plural: "{name} passent de {before} à {after}."
change.now: "{name} est désormais {after}."
change.now_plural: "{name} sont désormais {after}."
change.reads: "{name} indique désormais\_: {value}"
change.reads_plural: "{name} indiquent désormais\_: {value}"
change.cleared: "Effacez {name}."
change.cleared_plural: "Effacez {name}."
change.added: "Ajoutez {value} à {name}."
change.removed: "Retirez {value} de {name}."
change.ticked: "Cochez «\_{name}\_»."
change.ticked_for: "Cochez «\_{name}\_» pour {owner}."
change.unticked: "Décochez «\_{name}\_»."
change.unticked_for: "Décochez «\_{name}\_» pour {owner}."
change.held_by: "{holder}\_: {sentence}"

reason.sentence: "{reason}."
reason.and: "{first}, et {second}"
reason.but: "{first}, mais {second}"
reason.which: "{first}, ce qui {second}"
reason.yet: "{first} mais {second}"
reason.not: "{first}, et non {other}"
reason.is: "{name} est {value}"
reason.is_plural: "{name} sont {value}"
reason.comes_to: "cela fait {value}"
reason.reaches: "atteint {other}"
reason.enough: suffit tout juste
reason.only: "seulement {count}"
reason.above: "l’emporte sur {other}"
reason.below: "reste sous {other}"
reason.short: "n’atteint pas {other}"
reason.beats: "bat {other}"
reason.does_not_beat: "ne bat pas {other}"
reason.over: "dépasse {other}"
reason.under: "reste sous {other}"
reason.within: "ne dépasse pas {other}"
reason.matches: "égale {other}"
reason.inside: "est dans l’intervalle {other}"
reason.outside: "est hors de l’intervalle {other}"
reason.needed: "{value} (requis pour {outcome})"
reason.value_of: "{name} ({value})"
reason.value_beside: "{value} ({name})"
reason.flag: "{name}\_? {value}."
reason.includes: "{name} comprend {value}"
reason.includes_plural: "{name} comprennent {value}"
reason.lacks: "{name} ne comprend pas {value}"
reason.lacks_plural: "{name} ne comprennent pas {value}"
reason.plus: "{first} plus {second}"
reason.minus: "{first} moins {second}"
reason.times: "{first} fois {second}"
reason.number_of: "le nombre de {name}"
reason.or_more: "{value} ou plus"
reason.or_less: "{value} ou moins"
reason.rolls: die dice roll rolled dé dés jet
reason.roll: le jet
reason.draw: le tirage
reason.kept: le total conservé
reason.kh_die: le dé le plus haut
reason.kl_die: le dé le plus bas
reason.kh_card: la carte la plus haute
reason.kl_card: la carte la plus basse
reason.count_die: le nombre de dés
reason.count_card: le nombre de cartes
reason.none_die: "aucun dé n’indique {faces}"
reason.one_die: "un dé indique {faces}"
reason.many_die: "{count} dés indiquent {faces}"
reason.none_card: "aucune carte n’indique {faces}"
reason.one_card: "une carte indique {faces}"
reason.many_card: "{count} cartes indiquent {faces}"
reason.largest_set: la taille du plus grand groupe identique
reason.next_set: la taille du groupe identique suivant
reason.straight: la longueur de la plus longue suite

claim.mark: vérifié
claim.proved: Vérifié d’après les règles
claim.why: "C’est prouvé, et pas seulement testé\_: aucun cas ne le contredit, quels que soient les dés."
claim.why_sometimes: "C’est prouvé\_: un cas où cela arrive a été trouvé."
claim.why_refused: "C’est prouvé, et pas seulement testé\_: les règles refusent tous ces cas."
claim.chosen: "La preuve vaut pour certaines valeurs de\_: {inputs}."
claim.kind: Affirmation fausse
claim.false: Faux selon ces règles
claim.counterexample: Voici un contre-exemple.
claim.chance: "Un tel jet a une probabilité de {chance}."
claim.never_happens: Aucun jet de dés n’y conduit.
claim.tried: Testé, non prouvé.
claim.thought_false: Présumé faux, non prouvé.
claim.none_against: "C’est vrai dans chaque cas testé, {cases} en tout."
claim.none_for: "Cela n’arrive dans aucun cas testé, {cases} en tout."
claim.lists: "listes de longueur {count} au plus"
claim.numbers: "{low} à {high}"
claim.texts:
  one: "{count} texte"
  other: "{count} textes différents"
claim.only: "seulement {value}"

table.result: Résultat
table.roll_on: "lancez sur {table}"
table.roll_twice_on: "lancez deux fois sur {table}"
table.roll_times_on: "lancez {count} fois sur {table}"
table.roll_again: relancez
table.roll_twice_again: relancez deux fois
table.roll_times_again: "relancez {count} fois"
table.no_repeats: "{rolls}, sans doublons"
table.blank: "[{table}]"
table.blanks: "[{count} × {table}]"
table.different_blanks: "[{count} différents\_: {table}]"
table.another_blank: "[{table}, un autre]"

catalogue.group: "{name} {value}"
catalogue.lead: "{name}."
catalogue.others: Autres
catalogue.empty: Rien à afficher.
catalogue.filter: Filtrer
catalogue.filters: "Filtrer {title}"
catalogue.any: Tous
catalogue.count: "{shown} sur {all}"
catalogue.clear: Tout afficher

import.moves: Actions
import.assets: Atouts
import.oracles: Oracles
import.credits: Crédits
import.expansion: "Une extension pour {game}."
import.details: Détails
import.see: "{text} (voir {links})"
import.rolls: "Lancez {count} fois."
import.taken: "● {text}"
import.open: "○ {text}"
import.based_on: "Cette œuvre est fondée sur\_:"
import.by: "{title}, par {authors}"
import.licensed: "{source}. Utilisé sous {licence}."
import.unlicensed: "{source}. Aucune licence n’est indiquée."
import.changed: Le texte a été converti depuis son fichier Datasworn et remis en page, et des parties ont été omises.

spoken.tick: coche
spoken.cross: croix
spoken.filled: plein
spoken.empty: vide
spoken.star: étoile
spoken.arrow: vers

campaign.folder: Campagnes
campaign.secret: Secret
campaign.secret_known: "Secret, connu de {names}"
campaign.secret_own: Rien que pour vous
campaign.sessions: Séances
campaign.house_rules: Règles maison
campaign.house_rule: "{name}\_: {value}, au lieu de {usual}"
campaign.part: "{title}, partie {number}"
campaign.earlier: Partie précédente
campaign.later: Partie suivante

chronicle.title: Chronique
chronicle.about: Chaque événement, avec ses dés
chronicle.session: "Séance {number}"
chronicle.continued: suite
chronicle.empty: Aucune séance n’a encore été jouée.
chronicle.new_rules: Les règles changent ici
chronicle.joins: "{name} entre en scène"
chronicle.leaves: "{name} quitte la scène"
chronicle.retires: "{name} se retire"
chronicle.returns: "{name} revient en jeu"
chronicle.entry_retires: "{kind} hors jeu\_: {name}"
chronicle.entry_returns: "{kind} de nouveau en jeu\_: {name}"
chronicle.working: Comment cela s’est résolu
chronicle.made_secret: "On cache {name} aux joueurs"
chronicle.made_shared: "Seuls certains joueurs connaissent {name}"
chronicle.made_public: "On révèle {name} aux joueurs"
chronicle.revealed: "On révèle {name}\_: {value}"
chronicle.concealed: "On retourne {name} face cachée"

recap.title: Résumé
recap.about: La dernière séance et ce qui est en péril
recap.of: "Résumé\_: {session}"
recap.print: L’imprimer sur une page
recap.unplayed: "Rien n’est encore noté pour {sessions}."
recap.happened: Ce qui s’est passé
recap.chronicle: Le lire dans la chronique, avec les dés
recap.changed: Ce qui a changé
recap.unchanged: Les événements de cette séance laissent les fiches comme elles étaient.
recap.fewer_events: "Événements omis faute de place\_: {count} sur {all}. La chronique les contient tous."
recap.fewer_changes: "Changements omis faute de place\_: {count} sur {all}. Le résumé du site les contient tous."
recap.fewer_risks: "Risques omis faute de place\_: {count} sur {all}, aucun au-dessus de {chance}. Le résumé du site les contient tous."
recap.cut_short: Un texte qui finit par […] est abrégé. La chronique le donne en entier.
risk.title: En péril
risk.reading: Les probabilités exactes si chaque règle était jouée maintenant, d’après les seules fiches.
risk.none: D’après les fiches, rien n’est en péril pour l’instant.
risk.falls: "{name} baisse"
risk.flips: "«\_{name}\_» change"
risk.who: Qui
risk.to_lowest: "{chance} d’atteindre {value}, le minimum"
risk.lowest: "Ce serait {value}, le minimum"
risk.lost: "{chance} de disparaître"
risk.assumed: "On suppose\_: {inputs}."
risk.input: "{name} ({value})"
risk.holder: qui le détient
risk.best_play: Les choix sont faits en jouant au mieux.
risk.unknown: "Omis là où les fiches n’en disent pas assez\_: {rules}."
risk.unworked: "Omis là où les probabilités exactes ne peuvent être calculées\_: {rules}."

cast.title: Personnages
cast.sheets: Toutes les fiches
cast.face_down: Face cachée
cast.toward: "Envers {name}"
cast.recent: Derniers événements
cast.retired: Hors jeu
cast.retired_in: "Hors jeu depuis la séance {number}"

history.title: Historique
history.about: L’évolution des valeurs et des états
history.reading: Chaque courbe suit une valeur qui a changé. Les séances sont numérotées en bas.
history.session: Séance
history.plot: "{name}, dans l’ordre\_: {values}"
history.empty: Aucune valeur ni aucun état n’a encore changé.

map.title: Carte des relations
map.about: Ce qui lie chacun aux autres
map.drawing: Un schéma des liens énumérés ci-dessous.
map.tie: "{holder} envers {target}. {what}."
map.arrows: Une flèche part de celui qui porte le lien.
map.thickness: Plus la valeur est haute, plus elle est épaisse.
map.outsiders: Un cercle vide désigne quelqu’un d’extérieur.
map.secret: Une flèche en pointillé est secrète.
map.picking: Survolez ou touchez un nom pour faire ressortir ses liens.
map.secret_squares: Une case au bord en pointillé est secrète.
map.aside: "{name} ({remark})"
map.grid_title: Tous les liens en grille
map.grid: "Une ligne montre les liens de quelqu’un envers les autres\_; une colonne, ceux des autres à son égard."
map.list: Tous les liens
map.holder: De
map.target: Envers
map.what: Quoi
map.empty: Il n’y a pas encore de liens.

print.title: "{game}\_: {name}"
print.gm_edition: Édition du MJ · contient des secrets
print.player_edition: "Réservé à {name} · contient des secrets"
print.contents: Sommaire
print.part: "Partie {number}"
print.index: Index
print.page: p.
print.face_down: Face cachée
print.or_more: "{value}+"
print.or_less: "{value} ou moins"
print.filled: "{label}\_: {filled} sur {all}"
print.also: "Aussi\_:"
print.retired: Hors jeu
print.duplex: Imprimez recto verso en taille réelle, en retournant sur le bord long.
print.no_backs: Ces cartes n’ont pas de dos. Imprimez cette page en recto seul.
print.continued: "{title}, suite"

downloads.title: Téléchargements
downloads.intro: "Imprimez en taille réelle, sans «\_ajuster à la page\_». Tout reste lisible en noir et blanc."
downloads.none: Cette copie du site a été générée sans ses PDF.
downloads.rulebook: Livre de règles
downloads.book: "Livre, {paper}"
downloads.booklet: Livret à plier
downloads.ebook: Livre numérique
downloads.sheets: Fiches
downloads.fillable_on: "À remplir, {paper}"
downloads.cards: Cartes
downloads.aids: Aides de jeu
downloads.whole_cast: Tous les personnages
downloads.recap: Résumé de la dernière séance
downloads.blank: Vierge
downloads.fillable: À remplir
downloads.to_cut: Cartes à découper
downloads.this_page: Imprimer cette page
downloads.this_sheet: Imprimer cette fiche
downloads.link: "{name}\_: {link} (PDF)"
downloads.ebook_link: "{name}\_: {link} (EPUB)"

epub.cover: Couverture
epub.cover_of: "La couverture de {title}"
epub.start: Commencer la lecture
