# Every word that Rulewright itself prints on a page or a sheet. To change some, list them in your
# project's own templates/words.yaml.

page.home: Home
page.secret: For the GM only
page.secret_title: "{title} (secret)"

site.gm_name: "{name} (GM’s edition)"
site.player_name: "{name} (for {player})"
site.gm_banner: GM’s edition · contains secrets
site.to_dark: Switch to dark colours
site.to_light: Switch to light colours
site.search: Search
site.search_hint: Type the name of a rule, or any words in it.
site.search_loading: Getting ready…
site.search_failed: Search could not be loaded. Try again when you have a signal.
site.search_found: "Results: {count}"
site.search_none: Nothing found. Try another word.
site.search_more: More results
site.search_secrets: Contains secrets
site.search_close: Close the search
site.kept: This site is kept on your device, and works with no signal.
site.not_kept: Not on your device
site.not_kept_text: There is no signal, and this hasn’t been opened before. Open it once when you have a signal, and it will be kept.
site.not_found: Page not found
site.not_found_text: There is no page at this address. It may have been moved or renamed.
site.back: Go back
site.to_front: Go to the front page
site.sections: Sections
site.other_pages: "{count} more pages"
site.roll: Roll
site.rolled: "Rolled: {result}"

explore.kicker: Try it
explore.less: "Lower {input}"
explore.more: "Raise {input}"
explore.one_at_a_time: Each row changes one input from the first row.
explore.sampled: The result is drawn at its exact odds; the dice shown are one way to get it.
explore.copy: Copy link
explore.copied: Link copied.
explore.copy_yourself: "Copy this link:"
explore.unpicked: Your own numbers
explore.unavailable: These odds couldn’t be loaded. Check your connection, or reload the page.
explore.retry: Try again
explore.modifier: "{name} ({amount})"
explore.modified: "With {modifiers}, {before} becomes {after}."
explore.modified_each: "With {modifiers}, they become {after}."
explore.also: Also

glossary.title: Glossary
glossary.source: "In the rules:"
# A term is still known in a sentence with one of these on its end.
glossary.endings: s es

# The d of 2d6.
dice.letter: d
dice.written: "{dice}"

number.percent: "{value}%"
number.point: "."
number.thousands: ","
number.one_in: "1 in {value}"
value.yes: "Yes"
value.no: "No"
value.none: None

figure.link: "Link to {title}"
figure.link_untitled: Link to this table
figure.pair: "{name}: {value}"
figure.given: "Counting only the rolls where {test}."
figure.cut_off: Exploding dice are followed only so far, which leaves out a chance of at most {chance}.
calc.cut_off_mark: "≈"

phrase.is: "{name} is {value}"
phrase.is_not: "{name} is not {value}"
phrase.not: "Not {name}"
phrase.and: "{first} and {second}"
phrase.or: "{first} or {second}"
phrase.between: "{low} to {high}"
phrase.the: "the {name}"
phrase.of: "{owner}’s {name}"
phrase.of_plural: "{owner}’ {name}"
phrase.quoted: "“{text}”"
# With anything but small, a label keeps its capital inside a sentence.
phrase.nouns: small
# A label with a word that has one of the first endings, and none of the second, takes a plural.
phrase.plural: s dice people
phrase.singular: ss us is ’s 's

odds.title: "Odds: {rule}"
odds.outcome: Outcome
odds.result: Result
odds.chance: Chance
odds.value: Value
odds.at_least: At least
odds.at_most: At most
odds.at_least_of: "{name}, at least"
odds.at_most_of: "{name}, at most"
odds.mean: Mean
odds.mean_of: "{name} (mean)"
odds.chance_of: "Chance: {name}"
odds.each_chance: "Each figure is the chance of “{name}”."
odds.each_mean: "Each figure is the mean of “{name}”."
odds.refused: Not allowed
odds.fractions: Exact fractions
odds.download: Download CSV
odds.numbers: Show the numbers
odds.plot: "Line plot: {title}"
csv.above: "{name} (numerator)"
csv.below: "{name} (denominator)"

chart.what: What happens
chart.impossible: Can’t happen here
chart.no_change: No change
chart.or: or
chart.other: something else
chart.varied: "The chances are for each choice of {inputs}."

strategy.title: "Best play: {rule}"
strategy.aim: "Aim: {aim}."
strategy.best_chance: "With best play the chance is {value}."
strategy.best_mean: "With best play the mean is {value}."
strategy.gain: Gain
strategy.gain_chance: The gain is what a choice adds to the chance, compared with the worst.
strategy.gain_mean: The gain is what a choice adds to the mean, compared with the worst.
strategy.range: "{low}–{high}"
strategy.copies: "{count} × {item}"
# Headings. A loop's rounds are counted with the one that is being played.
strategy.left: Rounds to go
strategy.count: "{name}: how many"
strategy.count_of: "{name}: {item}"
strategy.total: "{name}: total"
strategy.top: "{name}: highest"
strategy.unnamed: Still to come
# What to choose, or which dice.
strategy.any: Any
strategy.all: All
strategy.none: None
strategy.highest: The highest
strategy.lowest: The lowest
strategy.highest_by: "The highest {field}"
strategy.lowest_by: "The lowest {field}"
strategy.alike: The largest matching set
strategy.matching: The largest matching set (of two, the higher)
strategy.at_least: "Each {value} or more"
strategy.at_most: "Each {value} or less"
strategy.at_least_by: "Each with {field} {value} or more"
strategy.at_most_by: "Each with {field} {value} or less"
strategy.different: One of each
strategy.best_few: "The {value} highest"
strategy.worst_few: "The {value} lowest"

example.kind: Example
example.changes: What changed
narration.roll: "Roll {dice}"
narration.reroll: "Reroll {dice}"
narration.draw: Draw
narration.draws: "Draw {count}"
narration.answer: "{question} {choice}."
narration.choice: "Choose {name}: {choice}."
narration.pick: Pick at random
narration.roll_for: "{roll} for the {name}"
narration.pick_from: "{roll} from {name}"
narration.roll_aside: "{roll} ({name})"
narration.roll_on: "{roll} on {name}"
narration.holds: "{name} holds {value}"
narration.holds_plural: "{name} are {value}"
narration.value: "{value}."
narration.exploding: "{roll}, exploding"
narration.kh: "{roll}, keep the highest {count}"
narration.kl: "{roll}, keep the lowest {count}"
narration.dh: "{roll}, drop the highest {count}"
narration.dl: "{roll}, drop the lowest {count}"
narration.rolls: "{roll}, {count} times"
narration.total: Total
narration.dropped: "{face} (not kept)"
narration.extra: "{face} (extra)"
# Names for a roll that are too plain to be worth printing beside it.
narration.plain_names: die dice roll rolls rolled pool total result
effect.owned: "{owner} · {name}"
effect.changed: "{name} {before} → {after}"
effect.replaced: "{name}: {before} → {after}"
effect.cleared: none
effect.moved: "{name} {amount}"
effect.added: "{name}: gains {value}"
effect.removed: "{name}: loses {value}"

setting.owner: "{name}."
setting.list: "{details}."
setting.number: "{name} {value}"
setting.other: "{name}: {value}"
setting.no: "{name}: no"

change.rises: "{name} rises from {before} to {after}."
change.rises_plural: "{name} rise from {before} to {after}."
change.falls: "{name} falls from {before} to {after}."
change.falls_plural: "{name} fall from {before} to {after}."
change.goes: "{name} goes from {before} to {after}."
change.goes_plural: "{name} go from {before} to {after}."
change.now: "{name} is now {after}."
change.now_plural: "{name} are now {after}."
change.reads: "{name} now reads: {value}"
change.reads_plural: "{name} now read: {value}"
change.cleared: "{name} is cleared."
change.cleared_plural: "{name} are cleared."
change.added: "Add {value} to {name}."
change.removed: "Take {value} from {name}."
change.ticked: "Tick “{name}”."
change.ticked_for: "Tick “{name}” for {owner}."
change.unticked: "Clear “{name}”."
change.unticked_for: "Clear “{name}” for {owner}."
change.held_by: "{holder}: {sentence}"

# Left empty, no outcome is given a reason but the rules' own.
reason.sentence: "{reason}."
reason.and: "{first}, and {second}"
reason.but: "{first}, but {second}"
reason.which: "{first}, which {second}"
reason.yet: "{first} but {second}"
reason.not: "{first}, not {other}"
reason.is: "{name} is {value}"
reason.is_plural: "{name} are {value}"
reason.comes_to: "that comes to {value}"
reason.reaches: "reaches {other}"
reason.enough: is just enough
reason.only: "only {count}"
reason.above: "ranks above {other}"
reason.below: "ranks below {other}"
reason.short: "falls short of {other}"
reason.beats: "beats {other}"
reason.does_not_beat: "does not beat {other}"
reason.over: "is over {other}"
reason.under: "is under {other}"
reason.within: "is no more than {other}"
reason.matches: "matches {other}"
reason.inside: "is in the range {other}"
reason.outside: "is outside the range {other}"
reason.needed: "the {value} needed for {outcome}"
reason.value_of: "{name} of {value}"
reason.value_beside: "{value} ({name})"
reason.flag: "{name}? {value}."
reason.includes: "{name} includes {value}"
reason.includes_plural: "{name} include {value}"
reason.lacks: "{name} does not include {value}"
reason.lacks_plural: "{name} do not include {value}"
reason.plus: "{first} plus {second}"
reason.minus: "{first} less {second}"
reason.times: "{first} times {second}"
reason.number_of: "the number of {name}"
reason.or_more: "{value} or more"
reason.or_less: "{value} or less"
# A variable with one of these names is called by the next word.
reason.rolls: die dice roll rolled
reason.roll: Roll
reason.draw: Draw
reason.kept: the total of those kept
reason.kh_die: the highest die
reason.kl_die: the lowest die
reason.kh_card: the highest card
reason.kl_card: the lowest card
reason.count_die: the number of dice
reason.count_card: the number of cards
reason.none_die: "no die shows {faces}"
reason.one_die: "one die shows {faces}"
reason.many_die: "{count} dice show {faces}"
reason.none_card: "no card shows {faces}"
reason.one_card: "one card shows {faces}"
reason.many_card: "{count} cards show {faces}"
reason.largest_set: the size of the largest matching set
reason.next_set: the size of the next matching set
reason.straight: the length of the longest run

claim.mark: checked
claim.proved: Checked against the rules
claim.why: "This is proved, not just tried: no case goes against it, however the dice fall."
claim.why_sometimes: "This is proved: a case was found in which it happens."
claim.why_refused: "This is proved, not just tried: the rules refuse every such case."
claim.chosen: "The proof is for chosen values of: {inputs}."
claim.kind: False claim
claim.false: Not so under these rules
claim.counterexample: "Here is a case against it."
claim.chance: "Such a roll has a chance of {chance}."
claim.never_happens: No roll of the dice makes it happen.
claim.tried: Tried, not proved.
claim.thought_false: Thought false, not proved.
claim.none_against: "It holds in each case that was tried, {cases} in all."
claim.none_for: "It happens in no case that was tried, {cases} in all."
claim.lists: "lists up to {count} long"
claim.numbers: "{low} to {high}"
claim.texts: "{count} different texts"
claim.only: "only {value}"

table.result: Result
table.roll_on: "roll on {table}"
table.roll_twice_on: "roll twice on {table}"
table.roll_times_on: "roll {count} times on {table}"
table.roll_again: roll again
table.roll_twice_again: roll twice more
table.roll_times_again: "roll {count} more times"
table.no_repeats: "{rolls}, with no repeats"
# Another table's place in a sentence.
table.blank: "[{table}]"
table.blanks: "[{count} × {table}]"
table.different_blanks: "[{count} different: {table}]"
table.another_blank: "[{table}, another]"

catalogue.group: "{name} {value}"
catalogue.lead: "{name}."
catalogue.others: Others
catalogue.empty: Nothing to show.
catalogue.filter: Filter
catalogue.filters: "Filter {title}"
catalogue.any: Any
catalogue.count: "Showing {shown} of {all}"
catalogue.clear: Show all

# Markdown, for the pages that `new --from FILE.json` writes.
import.moves: Moves
import.assets: Assets
import.oracles: Oracles
import.credits: Credits
import.expansion: "An expansion for {game}."
import.details: Details
import.see: "{text} (see {links})"
import.rolls: "Roll {count} times."
import.taken: "● {text}"
import.open: "○ {text}"
import.based_on: "This work is based on:"
import.by: "{title}, by {authors}"
import.licensed: "{source}. Used under {licence}."
import.unlicensed: "{source}. No licence is given."
import.changed: The text was converted from its Datasworn file and laid out anew, and parts were left out.

# What a screen reader says for a symbol in a figure.
spoken.tick: tick
spoken.cross: cross
spoken.filled: filled
spoken.empty: empty
spoken.star: star
spoken.arrow: to

campaign.folder: Campaigns
campaign.secret: Secret
campaign.secret_known: "Secret, known to {names}"
campaign.secret_own: For your eyes only
campaign.sessions: Sessions
campaign.house_rules: House rules
campaign.house_rule: "{name}: {value}, in place of {usual}"
campaign.part: "{title}, part {number}"
campaign.earlier: The part before
campaign.later: The next part

chronicle.title: Chronicle
chronicle.about: Every event, with its dice
chronicle.session: "Session {number}"
chronicle.continued: continued
chronicle.empty: No session has been played yet.
chronicle.new_rules: The rules change here
chronicle.joins: "{name} joins the cast"
chronicle.leaves: "{name} leaves the cast"
chronicle.retires: "{name} retires"
chronicle.returns: "{name} is back in play"
chronicle.entry_retires: "{kind} retired: {name}"
chronicle.entry_returns: "{kind} back in play: {name}"
chronicle.working: How this was worked out
chronicle.made_secret: "{name} is hidden from players"
chronicle.made_shared: "{name} is known only to some players"
chronicle.made_public: "{name} is revealed to players"
chronicle.revealed: "{name} is revealed: {value}"
chronicle.concealed: "{name} is turned face down"

recap.title: Recap
recap.about: The last session, and what is at risk
recap.of: "Recap: {session}"
recap.print: Print it on one page
recap.unplayed: "Nothing is recorded yet for {sessions}."
recap.happened: What happened
recap.chronicle: Read it in the chronicle, with the dice
recap.changed: What changed
recap.unchanged: This session’s events leave the sheets as they were.
recap.fewer_events: "Events left out for room: {count} of {all}. The chronicle has them all."
recap.fewer_changes: "Changes left out for room: {count} of {all}. The recap on the site has them all."
recap.fewer_risks: "Risks left out for room: {count} of {all}, none above {chance}. The recap on the site has them all."
recap.cut_short: A text that ends in […] is cut short. The chronicle has it whole.
risk.title: At risk
risk.reading: The exact odds if each rule were played now, going by the sheets alone.
risk.none: As far as the sheets can tell, nothing is at risk now.
risk.falls: "{name} falls"
risk.flips: "“{name}” changes"
risk.who: Who
risk.to_lowest: "{chance} to reach {value}, the lowest"
risk.lowest: "It would reach {value}, the lowest"
risk.lost: "{chance} to be lost"
risk.assumed: "Assumed: {inputs}."
risk.input: "{name} ({value})"
risk.holder: whoever holds it
risk.best_play: Choices are made by best play.
risk.unknown: "Left out where the sheets don’t say enough: {rules}."
risk.unworked: "Left out where the exact odds can’t be worked out: {rules}."

cast.title: Cast
cast.sheets: Everyone’s sheets
cast.face_down: Face down
cast.toward: "Toward {name}"
cast.recent: Latest events
cast.retired: Retired
cast.retired_in: "Retired in session {number}"

history.title: History
history.about: How ratings and states moved
history.reading: Each plot follows one value that has moved. Sessions are numbered along the bottom.
history.session: Session
history.plot: "{name}, in order: {values}"
history.empty: No rating or state has moved yet.

map.title: Relationship map
map.about: Who holds what toward whom
map.drawing: A drawing of the ties that are listed below.
map.tie: "{holder} toward {target}. {what}."
map.arrows: An arrow runs from the one who holds a tie.
map.thickness: It is thicker for a higher value.
map.outsiders: An open circle is someone outside the cast.
map.secret: A dashed arrow is secret.
map.picking: Point at a name or tap it to pick out its ties.
map.secret_squares: A square with a dashed frame is secret.
map.aside: "{name} ({remark})"
map.grid_title: Every tie in a grid
map.grid: Read along a row for what someone holds, and down a column for what is held toward them.
map.list: Every tie
map.holder: Held by
map.target: Toward
map.what: What
map.empty: Nobody holds anything toward anyone yet.

print.title: "{game}: {name}"
print.gm_edition: GM’s edition · contains secrets
print.player_edition: "For {name} only · contains secrets"
print.contents: Contents
print.part: Part {number}
print.index: Index
print.page: p.
print.face_down: Face down
print.or_more: "{value}+"
print.or_less: "{value} or less"
print.filled: "{label}: {filled} of {all}"
print.also: "Also:"
print.retired: Retired
print.duplex: Print on both sides at actual size, flipping on the long edge.
print.no_backs: These cards have no backs. Print this page on one side only.
print.continued: "{title}, continued"

downloads.title: Downloads
downloads.intro: Print at actual size, not “fit to page”. Everything reads in black and white.
downloads.none: This copy of the site was built without its PDFs.
downloads.rulebook: Rulebook
downloads.book: Book, {paper}
downloads.booklet: Booklet to fold
downloads.ebook: E-book
downloads.sheets: Sheets
downloads.fillable_on: Fillable {paper}
downloads.cards: Cards
downloads.aids: Play aids
downloads.whole_cast: The whole cast
downloads.recap: Recap of the last session
downloads.blank: Blank
downloads.fillable: Fillable
downloads.to_cut: Cards to cut out
downloads.this_page: Print this page
downloads.this_sheet: Print this sheet
downloads.link: "{name}: {link} (PDF)"
downloads.ebook_link: "{name}: {link} (EPUB)"

epub.cover: Cover
epub.cover_of: "The cover of {title}"
epub.start: Start reading
