# words.yaml in Brazilian Portuguese, machine-translated. Babel gives the marks in numbers, "and" and "or".
# A game's labels stand without articles, since their gender isn't known.

page.home: Início
page.secret: Só para o mestre
page.secret_title: "{title} (segredo)"

site.gm_name: "{name} (edição do mestre)"
site.player_name: "{name} (para {player})"
site.gm_banner: Edição do mestre · contém segredos
site.to_dark: Mudar para o tema escuro
site.to_light: Mudar para o tema claro
site.search: Buscar
site.search_hint: Digite o nome de uma regra ou palavras que ela contenha.
site.search_loading: Preparando…
site.search_failed: Não foi possível carregar a busca. Tente de novo quando houver sinal.
site.search_found: "Resultados: {count}"
site.search_none: Nada encontrado. Tente outra palavra.
site.search_more: Mais resultados
site.search_secrets: Contém segredos
site.search_close: Fechar a busca
site.kept: Este site fica salvo no seu aparelho e funciona sem conexão.
site.not_kept: Não está no seu dispositivo
site.not_kept_text: Não há sinal, e este arquivo nunca foi aberto. Abra-o uma vez quando houver sinal, e ele ficará guardado.
site.not_found: Página não encontrada
site.not_found_text: Não há página neste endereço. Ela pode ter sido movida ou renomeada.
site.back: Voltar
site.to_front: Ir para a página inicial
site.sections: Seções
site.other_pages: Mais {count} páginas
site.roll: Rolar
site.rolled: "Resultado: {result}"

explore.kicker: Experimente
explore.less: "Diminuir {input}"
explore.more: "Aumentar {input}"
explore.one_at_a_time: Cada linha muda um só valor da primeira.
explore.sampled: O resultado sai com sua probabilidade exata; os dados mostram um modo de obtê-lo.
explore.copy: Copiar link
explore.copied: Link copiado.
explore.copy_yourself: "Copie este link:"
explore.unpicked: Seus próprios valores
explore.unavailable: Não foi possível carregar estas probabilidades. Verifique a conexão ou recarregue a página.
explore.retry: Tentar de novo
explore.modifier: "{name} ({amount})"
explore.modified: "Com {modifiers}, {before} passa a {after}."
explore.modified_each: "Com {modifiers}, passam a {after}."
explore.also: Além disso

glossary.title: Glossário
glossary.source: "Nas regras:"
glossary.endings: s es

dice.letter: d
dice.written: "{dice}"

number.one_in: "1 em {value}"

value.yes: Sim
value.no: Não
value.none: Nada

figure.link: "Link para {title}"
figure.link_untitled: Link para esta tabela
figure.pair: "{name}: {value}"
figure.given: "Contam apenas as rolagens em que {test}."
figure.cut_off: "Os dados explosivos só são seguidos até certo ponto, o que deixa de fora uma chance de no máximo {chance}."

calc.cut_off_mark: "≈"

phrase.is: "{name} é {value}"
phrase.is_not: "{name} não é {value}"
phrase.not: "Não {name}"
phrase.between: "{low} a {high}"
phrase.the: "{name}"
phrase.of: "{name} de {owner}"
phrase.of_plural: "{name} de {owner}"
phrase.quoted: "“{text}”"
phrase.nouns: capital
phrase.plural: s
phrase.singular: ss is us ás ês

odds.title: "Probabilidades: {rule}"
odds.outcome: Desfecho
odds.result: Resultado
odds.chance: Chance
odds.value: Valor
odds.at_least: No mínimo
odds.at_most: No máximo
odds.at_least_of: "{name}, no mínimo"
odds.at_most_of: "{name}, no máximo"
odds.mean: Média
odds.mean_of: "{name} (média)"
odds.chance_of: "Chance: {name}"
odds.each_chance: "Cada número é a chance de “{name}”."
odds.each_mean: "Cada número é a média de “{name}”."
odds.refused: Não permitido
odds.fractions: Frações exatas
odds.download: Baixar CSV
odds.numbers: Mostrar os números
odds.plot: "Gráfico de linhas: {title}"

csv.above: "{name} (numerador)"
csv.below: "{name} (denominador)"

chart.what: O que acontece
chart.impossible: Impossível aqui
chart.no_change: Sem mudança
chart.or: ou
chart.other: outra coisa
chart.varied: "As chances são para cada escolha de {inputs}."

strategy.title: "Melhor jogada: {rule}"
strategy.aim: "Objetivo: {aim}."
strategy.best_chance: "Com as melhores jogadas, a chance é de {value}."
strategy.best_mean: "Com as melhores jogadas, a média é {value}."
strategy.gain: Ganho
strategy.gain_chance: O ganho é o que uma escolha acrescenta à chance, comparada com a pior.
strategy.gain_mean: O ganho é o que uma escolha acrescenta à média, comparada com a pior.
strategy.range: "{low}–{high}"
strategy.copies: "{count} × {item}"
strategy.left: Rodadas restantes
strategy.count: "{name}: quantidade"
strategy.count_of: "{name}: {item}"
strategy.total: "{name}: total"
strategy.top: "{name}: máximo"
strategy.unnamed: Ainda por vir
strategy.any: Qualquer
strategy.all: Todos
strategy.none: Nenhum
strategy.highest: O maior
strategy.lowest: O menor
strategy.highest_by: "Máximo de {field}"
strategy.lowest_by: "Mínimo de {field}"
strategy.alike: O maior grupo de iguais
strategy.matching: O maior grupo de iguais (se houver dois, o mais alto)
strategy.at_least: "Cada {value} ou mais"
strategy.at_most: "Cada {value} ou menos"
strategy.at_least_by: "Cada um com {field} {value} ou mais"
strategy.at_most_by: "Cada um com {field} {value} ou menos"
strategy.different: Um de cada
strategy.best_few: "Os {value} maiores"
strategy.worst_few: "Os {value} menores"

example.kind: Exemplo
example.changes: O que muda

narration.roll: "Role {dice}"
narration.reroll: "Role de novo {dice}"
narration.draw: Compre
narration.draws: "Compre {count}"
narration.answer: "{question} {choice}."
narration.choice: "Escolha {name}: {choice}."
narration.pick: Escolha ao acaso
narration.roll_for: "{roll} ({name})"
narration.pick_from: "{roll} de {name}"
narration.roll_aside: "{roll} ({name})"
narration.roll_on: "{roll} em {name}"
narration.holds: "{name} contém {value}"
narration.holds_plural: "{name} são {value}"
narration.value: "{value}."
narration.exploding: "{roll}, com explosão"
narration.kh:
  one: "{roll}, fique com o maior"
  other: "{roll}, fique com os {count} maiores"
narration.kl:
  one: "{roll}, fique com o menor"
  other: "{roll}, fique com os {count} menores"
narration.dh:
  one: "{roll}, descarte o maior"
  other: "{roll}, descarte os {count} maiores"
narration.dl:
  one: "{roll}, descarte o menor"
  other: "{roll}, descarte os {count} menores"
narration.rolls: "{roll}, {count} vezes"
narration.total: Total
narration.dropped: "{face} (descartado)"
narration.extra: "{face} (extra)"
narration.plain_names: die dice roll rolls rolled pool total result dado dados rolagem rolagens parada resultado

effect.owned: "{owner} · {name}"
effect.changed: "{name} {before} → {after}"
effect.replaced: "{name}: {before} → {after}"
effect.cleared: nada
effect.moved: "{name} {amount}"
effect.added: "{name}: ganha {value}"
effect.removed: "{name}: perde {value}"

setting.owner: "{name}."
setting.list: "{details}."
setting.number: "{name} {value}"
setting.other: "{name}: {value}"
setting.no: "{name}: não"

change.rises: "{name} sobe de {before} para {after}."
change.rises_plural: "{name} sobem de {before} para {after}."
change.falls: "{name} cai de {before} para {after}."
change.falls_plural: "{name} caem de {before} para {after}."
change.goes: "{name} passa de {before} para {after}."
change.goes_plural: "{name} passam de {before} para {after}."
change.now: "{name} agora é {after}."
change.now_plural: "{name} agora são {after}."
change.reads: "{name} agora diz: {value}"
change.reads_plural: "{name} agora dizem: {value}"
change.cleared: "Apague {name}."
change.cleared_plural: "Apague {name}."
change.added: "Acrescente {value} a {name}."
change.removed: "Retire {value} de {name}."
change.ticked: "Marque “{name}”."
change.ticked_for: "Marque “{name}” para {owner}."
change.unticked: "Desmarque “{name}”."
change.unticked_for: "Desmarque “{name}” para {owner}."
change.held_by: "{holder}: {sentence}"

reason.sentence: "{reason}."
reason.and: "{first}, e {second}"
reason.but: "{first}, mas {second}"
reason.which: "{first}, o que {second}"
reason.yet: "{first} mas {second}"
reason.not: "{first}, e não {other}"
reason.is: "{name} é {value}"
reason.is_plural: "{name} são {value}"
reason.comes_to: "isso dá {value}"
reason.reaches: "alcança {other}"
reason.enough: é o bastante
reason.only: "só {count}"
reason.above: "fica acima de {other}"
reason.below: "fica abaixo de {other}"
reason.short: "não alcança {other}"
reason.beats: "supera {other}"
reason.does_not_beat: "não supera {other}"
reason.over: "é mais que {other}"
reason.under: "é menos que {other}"
reason.within: "não é mais que {other}"
reason.matches: "iguala {other}"
reason.inside: "está no intervalo {other}"
reason.outside: "está fora do intervalo {other}"
reason.needed: "{value} (necessário para {outcome})"
reason.value_of: "{name} ({value})"
reason.value_beside: "{value} ({name})"
reason.flag: "{name}? {value}."
reason.includes: "{name} inclui {value}"
reason.includes_plural: "{name} incluem {value}"
reason.lacks: "{name} não inclui {value}"
reason.lacks_plural: "{name} não incluem {value}"
reason.plus: "{first} mais {second}"
reason.minus: "{first} menos {second}"
reason.times: "{first} vezes {second}"
reason.number_of: "o número de {name}"
reason.or_more: "{value} ou mais"
reason.or_less: "{value} ou menos"
reason.rolls: die dice roll rolled dado dados rolagem
reason.roll: a rolagem
reason.draw: a compra
reason.kept: o total mantido
reason.kh_die: o maior dado
reason.kl_die: o menor dado
reason.kh_card: a maior carta
reason.kl_card: a menor carta
reason.count_die: o número de dados
reason.count_card: o número de cartas
reason.none_die: "nenhum dado mostra {faces}"
reason.one_die: "um dado mostra {faces}"
reason.many_die: "{count} dados mostram {faces}"
reason.none_card: "nenhuma carta mostra {faces}"
reason.one_card: "uma carta mostra {faces}"
reason.many_card: "{count} cartas mostram {faces}"
reason.largest_set: o tamanho do maior grupo de iguais
reason.next_set: o tamanho do grupo de iguais seguinte
reason.straight: o comprimento da maior sequência

claim.mark: verificado
claim.proved: Verificado com as regras
claim.why: "Está provado, não apenas testado: nenhum caso o contradiz, saia o que sair nos dados."
claim.why_sometimes: "Está provado: foi encontrado um caso em que isso acontece."
claim.why_refused: "Está provado, não apenas testado: as regras recusam todos esses casos."
claim.chosen: "A prova vale para certos valores de: {inputs}."
claim.kind: Afirmação falsa
claim.false: Falso com estas regras
claim.counterexample: Eis um contraexemplo.
claim.chance: "Uma rolagem assim tem uma chance de {chance}."
claim.never_happens: Nenhuma rolagem faz isso acontecer.
claim.tried: Testado, não provado.
claim.thought_false: Tido como falso, sem prova.
claim.none_against: "Vale em cada caso testado, {cases} ao todo."
claim.none_for: "Não acontece em nenhum caso testado, {cases} ao todo."
claim.lists: "listas de tamanho até {count}"
claim.numbers: "{low} a {high}"
claim.texts:
  one: "{count} texto"
  other: "{count} textos diferentes"
claim.only: "só {value}"

table.result: Resultado
table.roll_on: "role em {table}"
table.roll_twice_on: "role duas vezes em {table}"
table.roll_times_on: "role {count} vezes em {table}"
table.roll_again: role de novo
table.roll_twice_again: role mais duas vezes
table.roll_times_again: "role mais {count} vezes"
table.no_repeats: "{rolls}, sem repetir"
table.blank: "[{table}]"
table.blanks: "[{count} × {table}]"
table.different_blanks: "[{count} diferentes: {table}]"
table.another_blank: "[{table}, outro]"

catalogue.group: "{name} {value}"
catalogue.lead: "{name}."
catalogue.others: Outros
catalogue.empty: Nada a mostrar.
catalogue.filter: Filtrar
catalogue.filters: "Filtrar {title}"
catalogue.any: Todos
catalogue.count: "Mostrando {shown} de {all}"
catalogue.clear: Mostrar tudo

import.moves: Movimentos
import.assets: Recursos
import.oracles: Oráculos
import.credits: Créditos
import.expansion: "Uma expansão para {game}."
import.details: Detalhes
import.see: "{text} (veja {links})"
import.rolls: "Role {count} vezes."
import.taken: "● {text}"
import.open: "○ {text}"
import.based_on: "Esta obra se baseia em:"
import.by: "{title}, de {authors}"
import.licensed: "{source}. Usado sob {licence}."
import.unlicensed: "{source}. Nenhuma licença é indicada."
import.changed: O texto foi convertido do seu arquivo Datasworn e rediagramado, e partes foram omitidas.

spoken.tick: visto
spoken.cross: cruz
spoken.filled: cheio
spoken.empty: vazio
spoken.star: estrela
spoken.arrow: para

campaign.folder: Campanhas
campaign.secret: Secreto
campaign.secret_known: "Segredo, conhecido por {names}"
campaign.secret_own: Só para os seus olhos
campaign.sessions: Sessões
campaign.house_rules: Regras da casa
campaign.house_rule: "{name}: {value}, em vez de {usual}"
campaign.part: "{title}, parte {number}"
campaign.earlier: Parte anterior
campaign.later: Próxima parte

chronicle.title: Crônica
chronicle.about: Cada evento, com seus dados
chronicle.session: "Sessão {number}"
chronicle.continued: continuação
chronicle.empty: Nenhuma sessão foi jogada ainda.
chronicle.new_rules: Aqui mudam as regras
chronicle.joins: "{name} entra no elenco"
chronicle.leaves: "{name} sai do elenco"
chronicle.retires: "{name} se retira"
chronicle.returns: "{name} volta ao jogo"
chronicle.entry_retires: "{kind} fora de jogo: {name}"
chronicle.entry_returns: "{kind} de volta ao jogo: {name}"
chronicle.working: Como isso se resolveu
chronicle.made_secret: "Oculta-se {name} dos jogadores"
chronicle.made_shared: "Só alguns jogadores conhecem {name}"
chronicle.made_public: "Revela-se {name} aos jogadores"
chronicle.revealed: "Revela-se {name}: {value}"
chronicle.concealed: "Vira-se {name} para baixo"

recap.title: Resumo
recap.about: A última sessão e o que está em risco
recap.of: "Resumo: {session}"
recap.print: Imprimir em uma página
recap.unplayed: "Ainda não há nada registrado para {sessions}."
recap.happened: O que aconteceu
recap.chronicle: Ler na crônica, com os dados
recap.changed: O que mudou
recap.unchanged: Os eventos desta sessão deixam as fichas como estavam.
recap.fewer_events: "Eventos omitidos por falta de espaço: {count} de {all}. A crônica tem todos."
recap.fewer_changes: "Mudanças omitidas por falta de espaço: {count} de {all}. O resumo no site tem todas."
recap.fewer_risks: "Riscos omitidos por falta de espaço: {count} de {all}, nenhum acima de {chance}. O resumo no site tem todos."
recap.cut_short: Um texto que termina em […] foi encurtado. A crônica o traz inteiro.
risk.title: Em risco
risk.reading: As chances exatas se cada regra fosse jogada agora, só com base nas fichas.
risk.none: Pelo que dizem as fichas, nada está em risco agora.
risk.falls: "{name} cai"
risk.flips: "“{name}” muda"
risk.who: Quem
risk.to_lowest: "{chance} de chegar a {value}, o mínimo"
risk.lowest: "Chegaria a {value}, o mínimo"
risk.lost: "{chance} de se perder"
risk.assumed: "Supõe-se: {inputs}."
risk.input: "{name} ({value})"
risk.holder: quem o tem
risk.best_play: As escolhas seguem as melhores jogadas.
risk.unknown: "Omitido onde as fichas não dizem o bastante: {rules}."
risk.unworked: "Omitido onde as chances exatas não podem ser calculadas: {rules}."

cast.title: Elenco
cast.sheets: Todas as fichas
cast.face_down: Face para baixo
cast.toward: "Em relação a {name}"
cast.recent: Últimos eventos
cast.retired: Fora de jogo
cast.retired_in: "Fora de jogo desde a sessão {number}"

history.title: Histórico
history.about: Como valores e estados mudaram
history.reading: Cada gráfico acompanha um valor que mudou. As sessões são numeradas embaixo.
history.session: Sessão
history.plot: "{name}, em ordem: {values}"
history.empty: Nenhum valor ou estado mudou ainda.

map.title: Mapa de relações
map.about: O que liga quem a quem
map.drawing: Um desenho dos laços listados abaixo.
map.tie: "{holder} em relação a {target}. {what}."
map.arrows: Cada seta parte de quem tem o laço.
map.thickness: Ela é mais grossa quanto maior o valor.
map.outsiders: Um círculo vazio é alguém de fora do elenco.
map.secret: Uma seta tracejada é secreta.
map.picking: Aponte ou toque em um nome para destacar seus laços.
map.secret_squares: Uma casa de borda tracejada é secreta.
map.aside: "{name} ({remark})"
map.grid_title: Todos os laços em uma grade
map.grid: Uma linha mostra os laços de alguém com os outros; uma coluna, os dos outros com essa pessoa.
map.list: Todos os laços
map.holder: De
map.target: Para
map.what: O quê
map.empty: Ainda não há laços.

print.title: "{game}: {name}"
print.gm_edition: Edição do mestre · contém segredos
print.player_edition: "Só para {name} · contém segredos"
print.contents: Sumário
print.part: "Parte {number}"
print.index: Índice remissivo
print.page: p.
print.face_down: Face para baixo
print.or_more: "{value}+"
print.or_less: "{value} ou menos"
print.filled: "{label}: {filled} de {all}"
print.also: "Também:"
print.retired: Fora de jogo
print.duplex: Imprima frente e verso em tamanho real, virando na borda longa.
print.no_backs: Estas cartas não têm verso. Imprima esta página só de um lado.
print.continued: "{title}, continuação"

downloads.title: Downloads
downloads.intro: Imprima em tamanho real, sem “ajustar à página”. Tudo é legível em preto e branco.
downloads.none: Esta cópia do site foi gerada sem os PDFs.
downloads.rulebook: Livro de regras
downloads.book: "Livro, {paper}"
downloads.booklet: Livreto para dobrar
downloads.ebook: E-book
downloads.sheets: Fichas
downloads.fillable_on: "Preenchível, {paper}"
downloads.cards: Cartas
downloads.aids: Auxílios de jogo
downloads.whole_cast: Todo o elenco
downloads.recap: Resumo da última sessão
downloads.blank: Em branco
downloads.fillable: Preenchível
downloads.to_cut: Cartas para recortar
downloads.this_page: Imprimir esta página
downloads.this_sheet: Imprimir esta ficha
downloads.link: "{name}: {link} (PDF)"
downloads.ebook_link: "{name}: {link} (EPUB)"

epub.cover: Capa
epub.cover_of: "A capa de {title}"
epub.start: Começar a ler
