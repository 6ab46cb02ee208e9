# words.yaml in Spanish, machine-translated. Babel gives the marks in numbers, "and" and "or".
# A game's labels stand without articles, since their gender isn't known.

page.home: Inicio
page.secret: Solo para el DJ
page.secret_title: "{title} (secreto)"

site.gm_name: "{name} (edición del DJ)"
site.player_name: "{name} (para {player})"
site.gm_banner: Edición del DJ · contiene secretos
site.to_dark: Cambiar al tema oscuro
site.to_light: Cambiar al tema claro
site.search: Buscar
site.search_hint: Escribe el nombre de una regla o palabras que contenga.
site.search_loading: Preparando…
site.search_failed: No se pudo cargar la búsqueda. Vuelve a intentarlo cuando tengas conexión.
site.search_found: "Resultados: {count}"
site.search_none: No se encontró nada. Prueba con otra palabra.
site.search_more: Más resultados
site.search_secrets: Contiene secretos
site.search_close: Cerrar la búsqueda
site.kept: Este sitio está guardado en tu dispositivo y funciona sin conexión.
site.not_kept: No está en tu dispositivo
site.not_kept_text: No hay conexión y esto no se ha abierto antes. Ábrelo una vez cuando tengas conexión y quedará guardado.
site.not_found: Página no encontrada
site.not_found_text: No hay ninguna página en esta dirección. Puede que se haya movido o cambiado de nombre.
site.back: Volver
site.to_front: Ir a la portada
site.sections: Secciones
site.other_pages: "{count} páginas más"
site.roll: Tirar
site.rolled: "Resultado: {result}"

explore.kicker: Pruébalo
explore.less: "Bajar {input}"
explore.more: "Subir {input}"
explore.one_at_a_time: Cada fila cambia un solo valor de la primera.
explore.sampled: El resultado sale con su probabilidad exacta; los dados muestran una forma de obtenerlo.
explore.copy: Copiar enlace
explore.copied: Enlace copiado.
explore.copy_yourself: "Copia este enlace:"
explore.unpicked: Tus propios valores
explore.unavailable: No se han podido cargar estas probabilidades. Comprueba la conexión o recarga la página.
explore.retry: Reintentar
explore.modifier: "{name} ({amount})"
explore.modified: "Con {modifiers}, {before} pasa a ser {after}."
explore.modified_each: "Con {modifiers}, pasan a ser {after}."
explore.also: Además

glossary.title: Glosario
glossary.source: "En las reglas:"
glossary.endings: s es

dice.letter: d
dice.written: "{dice}"

number.one_in: "1 entre {value}"

value.yes: Sí
value.no: "No"
value.none: Nada

figure.link: "Enlace a {title}"
figure.link_untitled: Enlace a esta tabla
figure.pair: "{name}: {value}"
figure.given: "Solo cuentan las tiradas en las que {test}."
figure.cut_off: "Los dados explosivos solo se siguen hasta cierto punto, lo que deja fuera una probabilidad de {chance} como máximo."

calc.cut_off_mark: "≈"

phrase.is: "{name} es {value}"
phrase.is_not: "{name} no es {value}"
phrase.not: "No {name}"
phrase.between: "{low} a {high}"
phrase.the: "{name}"
phrase.of: "{name} de {owner}"
phrase.of_plural: "{name} de {owner}"
phrase.quoted: "«{text}»"
phrase.nouns: capital
phrase.plural: s
phrase.singular: és is us

odds.title: "Probabilidades: {rule}"
odds.outcome: Desenlace
odds.result: Resultado
odds.chance: Probabilidad
odds.value: Valor
odds.at_least: Al menos
odds.at_most: Como máximo
odds.at_least_of: "{name}, al menos"
odds.at_most_of: "{name}, como máximo"
odds.mean: Media
odds.mean_of: "{name} (media)"
odds.chance_of: "Probabilidad: {name}"
odds.each_chance: "Cada cifra es la probabilidad de «{name}»."
odds.each_mean: "Cada cifra es la media de «{name}»."
odds.refused: No permitido
odds.fractions: Fracciones exactas
odds.download: Descargar CSV
odds.numbers: Mostrar los números
odds.plot: "Gráfico de líneas: {title}"

csv.above: "{name} (numerador)"
csv.below: "{name} (denominador)"

chart.what: Qué ocurre
chart.impossible: Imposible aquí
chart.no_change: Sin cambios
chart.or: o
chart.other: otra cosa
chart.varied: "Las probabilidades son para cada elección de {inputs}."

strategy.title: "Juego óptimo: {rule}"
strategy.aim: "Objetivo: {aim}."
strategy.best_chance: "Con juego óptimo, la probabilidad es de {value}."
strategy.best_mean: "Con juego óptimo, la media es {value}."
strategy.gain: Ganancia
strategy.gain_chance: La ganancia es lo que una elección añade a la probabilidad, frente a la peor.
strategy.gain_mean: La ganancia es lo que una elección añade a la media, frente a la peor.
strategy.range: "{low}–{high}"
strategy.copies: "{count} × {item}"
strategy.left: Rondas restantes
strategy.count: "{name}: cantidad"
strategy.count_of: "{name}: {item}"
strategy.total: "{name}: total"
strategy.top: "{name}: máximo"
strategy.unnamed: Por llegar
strategy.any: Cualquiera
strategy.all: Todos
strategy.none: Ninguno
strategy.highest: El más alto
strategy.lowest: El más bajo
strategy.highest_by: "Máximo de {field}"
strategy.lowest_by: "Mínimo de {field}"
strategy.alike: El mayor grupo de iguales
strategy.matching: El mayor grupo de iguales (si hay dos, el más alto)
strategy.at_least: "Cada {value} o más"
strategy.at_most: "Cada {value} o menos"
strategy.at_least_by: "Cada uno con {field} {value} o más"
strategy.at_most_by: "Cada uno con {field} {value} o menos"
strategy.different: Uno de cada
strategy.best_few: "Los {value} más altos"
strategy.worst_few: "Los {value} más bajos"

example.kind: Ejemplo
example.changes: Qué cambia

narration.roll: "Tira {dice}"
narration.reroll: "Vuelve a tirar {dice}"
narration.draw: Roba
narration.draws: "Roba {count}"
narration.answer: "{question} {choice}."
narration.choice: "Elige {name}: {choice}."
narration.pick: Elige al azar
narration.roll_for: "{roll} ({name})"
narration.pick_from: "{roll} de {name}"
narration.roll_aside: "{roll} ({name})"
narration.roll_on: "{roll} en {name}"
narration.holds: "{name} contiene {value}"
narration.holds_plural: "{name} son {value}"
narration.value: "{value}."
narration.exploding: "{roll}, con explosión"
narration.kh:
  one: "{roll}, quédate con el más alto"
  other: "{roll}, quédate con los {count} más altos"
narration.kl:
  one: "{roll}, quédate con el más bajo"
  other: "{roll}, quédate con los {count} más bajos"
narration.dh:
  one: "{roll}, descarta el más alto"
  other: "{roll}, descarta los {count} más altos"
narration.dl:
  one: "{roll}, descarta el más bajo"
  other: "{roll}, descarta los {count} más bajos"
narration.rolls: "{roll}, {count} veces"
narration.total: Total
narration.dropped: "{face} (descartado)"
narration.extra: "{face} (adicional)"
narration.plain_names: die dice roll rolls rolled pool total result dado dados tirada tiradas reserva resultado

effect.owned: "{owner} · {name}"
effect.changed: "{name} {before} → {after}"
effect.replaced: "{name}: {before} → {after}"
effect.cleared: nada
effect.moved: "{name} {amount}"
effect.added: "{name}: gana {value}"
effect.removed: "{name}: pierde {value}"

setting.owner: "{name}."
setting.list: "{details}."
setting.number: "{name} {value}"
setting.other: "{name}: {value}"
setting.no: "{name}: no"

change.rises: "{name} sube de {before} a {after}."
change.rises_plural: "{name} suben de {before} a {after}."
change.falls: "{name} baja de {before} a {after}."
change.falls_plural: "{name} bajan de {before} a {after}."
change.goes: "{name} pasa de {before} a {after}."
change.goes_plural: "{name} pasan de {before} a {after}."
change.now: "{name} es ahora {after}."
change.now_plural: "{name} son ahora {after}."
change.reads: "{name} dice ahora: {value}"
change.reads_plural: "{name} dicen ahora: {value}"
change.cleared: "Borra {name}."
change.cleared_plural: "Borra {name}."
change.added: "Añade {value} a {name}."
change.removed: "Quita {value} de {name}."
change.ticked: "Marca «{name}»."
change.ticked_for: "Marca «{name}» para {owner}."
change.unticked: "Desmarca «{name}»."
change.unticked_for: "Desmarca «{name}» para {owner}."
change.held_by: "{holder}: {sentence}"

reason.sentence: "{reason}."
reason.and: "{first}, y {second}"
reason.but: "{first}, pero {second}"
reason.which: "{first}, lo que {second}"
reason.yet: "{first} pero {second}"
reason.not: "{first}, no {other}"
reason.is: "{name} es {value}"
reason.is_plural: "{name} son {value}"
reason.comes_to: "eso da {value}"
reason.reaches: "alcanza {other}"
reason.enough: basta por poco
reason.only: "solo {count}"
reason.above: "está por encima de {other}"
reason.below: "está por debajo de {other}"
reason.short: "no alcanza {other}"
reason.beats: "supera {other}"
reason.does_not_beat: "no supera {other}"
reason.over: "es más que {other}"
reason.under: "es menos que {other}"
reason.within: "no es más que {other}"
reason.matches: "iguala {other}"
reason.inside: "está en el intervalo {other}"
reason.outside: "está fuera del intervalo {other}"
reason.needed: "{value} (necesario para {outcome})"
reason.value_of: "{name} ({value})"
reason.value_beside: "{value} ({name})"
reason.flag: "{name}? {value}."
reason.includes: "{name} incluye {value}"
reason.includes_plural: "{name} incluyen {value}"
reason.lacks: "{name} no incluye {value}"
reason.lacks_plural: "{name} no incluyen {value}"
reason.plus: "{first} más {second}"
reason.minus: "{first} menos {second}"
reason.times: "{first} por {second}"
reason.number_of: "el número de {name}"
reason.or_more: "{value} o más"
reason.or_less: "{value} o menos"
reason.rolls: die dice roll rolled dado dados tirada
reason.roll: la tirada
reason.draw: lo robado
reason.kept: el total conservado
reason.kh_die: el dado más alto
reason.kl_die: el dado más bajo
reason.kh_card: la carta más alta
reason.kl_card: la carta más baja
reason.count_die: el número de dados
reason.count_card: el número de cartas
reason.none_die: "ningún dado muestra {faces}"
reason.one_die: "un dado muestra {faces}"
reason.many_die: "{count} dados muestran {faces}"
reason.none_card: "ninguna carta muestra {faces}"
reason.one_card: "una carta muestra {faces}"
reason.many_card: "{count} cartas muestran {faces}"
reason.largest_set: el tamaño del mayor grupo de iguales
reason.next_set: el tamaño del siguiente grupo de iguales
reason.straight: la longitud de la escalera más larga

claim.mark: comprobado
claim.proved: Comprobado con las reglas
claim.why: "Está demostrado, no solo probado: ningún caso lo contradice, salga lo que salga en los dados."
claim.why_sometimes: "Está demostrado: se encontró un caso en el que ocurre."
claim.why_refused: "Está demostrado, no solo probado: las reglas rechazan todos esos casos."
claim.chosen: "La demostración vale para ciertos valores de: {inputs}."
claim.kind: Afirmación falsa
claim.false: Falso con estas reglas
claim.counterexample: Este es un contraejemplo.
claim.chance: "Una tirada así tiene una probabilidad de {chance}."
claim.never_happens: Ninguna tirada hace que ocurra.
claim.tried: Probado, no demostrado.
claim.thought_false: Se cree falso, sin demostrar.
claim.none_against: "Se cumple en cada caso probado, {cases} en total."
claim.none_for: "No ocurre en ningún caso probado, {cases} en total."
claim.lists: "listas de longitud {count} como máximo"
claim.numbers: "{low} a {high}"
claim.texts:
  one: un texto
  other: "{count} textos distintos"
claim.only: "solo {value}"

table.result: Resultado
table.roll_on: "tira en {table}"
table.roll_twice_on: "tira dos veces en {table}"
table.roll_times_on: "tira {count} veces en {table}"
table.roll_again: vuelve a tirar
table.roll_twice_again: tira dos veces más
table.roll_times_again: "tira {count} veces más"
table.no_repeats: "{rolls}, sin repetir"
table.blank: "[{table}]"
table.blanks: "[{count} × {table}]"
table.different_blanks: "[{count} distintos: {table}]"
table.another_blank: "[{table}, otro]"

catalogue.group: "{name} {value}"
catalogue.lead: "{name}."
catalogue.others: Otros
catalogue.empty: Nada que mostrar.
catalogue.filter: Filtrar
catalogue.filters: "Filtrar {title}"
catalogue.any: Todos
catalogue.count: "Se muestran {shown} de {all}"
catalogue.clear: Mostrar todo

import.moves: Movimientos
import.assets: Recursos
import.oracles: Oráculos
import.credits: Créditos
import.expansion: "Una expansión para {game}."
import.details: Detalles
import.see: "{text} (ver {links})"
import.rolls: "Tira {count} veces."
import.taken: "● {text}"
import.open: "○ {text}"
import.based_on: "Esta obra se basa en:"
import.by: "{title}, de {authors}"
import.licensed: "{source}. Usado bajo {licence}."
import.unlicensed: "{source}. No se indica licencia."
import.changed: El texto se convirtió desde su archivo Datasworn y se maquetó de nuevo, y se omitieron partes.

spoken.tick: marca
spoken.cross: cruz
spoken.filled: lleno
spoken.empty: vacío
spoken.star: estrella
spoken.arrow: a

campaign.folder: Campañas
campaign.secret: Secreto
campaign.secret_known: "Secreto, conocido por {names}"
campaign.secret_own: Solo para tus ojos
campaign.sessions: Sesiones
campaign.house_rules: Reglas caseras
campaign.house_rule: "{name}: {value}, en lugar de {usual}"
campaign.part: "{title}, parte {number}"
campaign.earlier: Parte anterior
campaign.later: Parte siguiente

chronicle.title: Crónica
chronicle.about: Cada suceso, con sus dados
chronicle.session: "Sesión {number}"
chronicle.continued: continuación
chronicle.empty: Aún no se ha jugado ninguna sesión.
chronicle.new_rules: Aquí cambian las reglas
chronicle.joins: "{name} se une al reparto"
chronicle.leaves: "{name} deja el reparto"
chronicle.retires: "{name} se retira"
chronicle.returns: "{name} vuelve al juego"
chronicle.entry_retires: "{kind} fuera de juego: {name}"
chronicle.entry_returns: "{kind} de nuevo en juego: {name}"
chronicle.working: Cómo se resolvió
chronicle.made_secret: "{name} se oculta a los jugadores"
chronicle.made_shared: "Solo algunos jugadores conocen {name}"
chronicle.made_public: "{name} se revela a los jugadores"
chronicle.revealed: "Se revela {name}: {value}"
chronicle.concealed: "{name} se pone boca abajo"

recap.title: Resumen
recap.about: La última sesión y lo que está en riesgo
recap.of: "Resumen: {session}"
recap.print: Imprimirlo en una página
recap.unplayed: "Aún no hay nada anotado para {sessions}."
recap.happened: Qué pasó
recap.chronicle: Leerlo en la crónica, con los dados
recap.changed: Qué cambió
recap.unchanged: Los sucesos de esta sesión dejan las hojas como estaban.
recap.fewer_events: "Sucesos omitidos por falta de espacio: {count} de {all}. La crónica los tiene todos."
recap.fewer_changes: "Cambios omitidos por falta de espacio: {count} de {all}. El resumen del sitio los tiene todos."
recap.fewer_risks: "Riesgos omitidos por falta de espacio: {count} de {all}, ninguno por encima de {chance}. El resumen del sitio los tiene todos."
recap.cut_short: Un texto que acaba en […] está recortado. La crónica lo tiene entero.
risk.title: En riesgo
risk.reading: Las probabilidades exactas si cada regla se jugara ahora, solo según las hojas.
risk.none: Por lo que dicen las hojas, ahora nada está en riesgo.
risk.falls: "{name} baja"
risk.flips: "«{name}» cambia"
risk.who: Quién
risk.to_lowest: "{chance} de llegar a {value}, el mínimo"
risk.lowest: "Llegaría a {value}, el mínimo"
risk.lost: "{chance} de perderse"
risk.assumed: "Se supone: {inputs}."
risk.input: "{name} ({value})"
risk.holder: quien lo tiene
risk.best_play: Las decisiones siguen el juego óptimo.
risk.unknown: "Se omite donde las hojas no dicen lo bastante: {rules}."
risk.unworked: "Se omite donde no se pueden calcular las probabilidades exactas: {rules}."

cast.title: Reparto
cast.sheets: Todas las hojas
cast.face_down: Boca abajo
cast.toward: "Hacia {name}"
cast.recent: Últimos sucesos
cast.retired: Fuera de juego
cast.retired_in: "Fuera de juego desde la sesión {number}"

history.title: Historial
history.about: Cómo cambiaron valores y estados
history.reading: Cada gráfico sigue un valor que ha cambiado. Las sesiones se numeran abajo.
history.session: Sesión
history.plot: "{name}, en orden: {values}"
history.empty: Aún no ha cambiado ningún valor ni estado.

map.title: Mapa de relaciones
map.about: Qué une a quién con quién
map.drawing: Un dibujo de los vínculos que se enumeran abajo.
map.tie: "{holder} hacia {target}. {what}."
map.arrows: Cada flecha sale de quien tiene el vínculo.
map.thickness: Es más gruesa cuanto mayor es el valor.
map.outsiders: Un círculo vacío es alguien ajeno al reparto.
map.secret: Una flecha discontinua es secreta.
map.picking: Señala o toca un nombre para resaltar sus vínculos.
map.secret_squares: Una casilla de borde discontinuo es secreta.
map.aside: "{name} ({remark})"
map.grid_title: Todos los vínculos en una cuadrícula
map.grid: Una fila muestra los vínculos de alguien hacia los demás; una columna, los de los demás hacia esa persona.
map.list: Todos los vínculos
map.holder: De
map.target: Hacia
map.what: Qué
map.empty: Aún no hay vínculos.

print.title: "{game}: {name}"
print.gm_edition: Edición del DJ · contiene secretos
print.player_edition: "Solo para {name} · contiene secretos"
print.contents: Contenido
print.part: "Parte {number}"
print.index: Índice alfabético
print.page: p.
print.face_down: Boca abajo
print.or_more: "{value}+"
print.or_less: "{value} o menos"
print.filled: "{label}: {filled} de {all}"
print.also: "Además:"
print.retired: Fuera de juego
print.duplex: Imprime a doble cara y a tamaño real, volteando por el borde largo.
print.no_backs: Estas cartas no tienen reverso. Imprime esta página a una sola cara.
print.continued: "{title}, continuación"

downloads.title: Descargas
downloads.intro: Imprime a tamaño real, sin «ajustar a la página». Todo se lee en blanco y negro.
downloads.none: Esta copia del sitio se generó sin sus PDF.
downloads.rulebook: Manual
downloads.book: "Libro, {paper}"
downloads.booklet: Cuadernillo para doblar
downloads.ebook: Libro electrónico
downloads.sheets: Hojas
downloads.fillable_on: "Rellenable, {paper}"
downloads.cards: Cartas
downloads.aids: Ayudas de juego
downloads.whole_cast: Todo el reparto
downloads.recap: Resumen de la última sesión
downloads.blank: En blanco
downloads.fillable: Rellenable
downloads.to_cut: Cartas para recortar
downloads.this_page: Imprimir esta página
downloads.this_sheet: Imprimir esta hoja
downloads.link: "{name}: {link} (PDF)"
downloads.ebook_link: "{name}: {link} (EPUB)"

epub.cover: Cubierta
epub.cover_of: "La cubierta de {title}"
epub.start: Empezar a leer
