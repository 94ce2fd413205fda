### What people see. Messages are Telegram HTML; buttons, toasts, menus and charts are plain text.

## Values

yes = yes
no = no
none = none
unknown = unknown
or = {" "}or{" "}

## Commands

menu-start = Start or continue
menu-next = Next question
menu-top = My best matches
menu-saved = What I saved
menu-limits = Budget and must-haves
menu-taste = What matters to me
menu-answers = Review my answers
menu-undo = Take back the last answer or wish
menu-alerts = Alerts for better items
menu-catalogs = Choose a catalog
menu-data = Download my data
menu-leave = Leave a group’s choice
menu-reset = Start this catalog over
menu-forget = Erase everything about me
menu-help = How this works
menu-group-start = Choose together
menu-group-top = What suits us all
menu-group-saved = What we saved
menu-group-alerts = Alerts for this group
menu-group-catalogs = Choose a catalog
menu-group-leave = Take me out
menu-group-help = How this works
help = Tell me what you want in your own words, at any time. Then I show you two items, and you tap the one you would rather have, or why. After a few taps I rank the whole catalog for you, say why, and can tell you when something better appears.
    Under a list you can type “cheaper”, “like 2 but newer” or “compare 1 and 3”.
    To choose with other people, add me to a group.
help-group = Each of you answers about a dozen “A or B?” questions in private. Then I rank what suits you all.
button-help = Help
button-continue = Continue
button-cancel = Cancel
button-done = Done
button-start = Start
button-previous = ‹ Back
button-more = More ›
puzzled = I can’t do anything with that. Tap Continue, or see /help.
puzzled-command = I don’t know that command. /help lists the ones I do.
operators-only = Only this bot’s operators can do that. Whoever runs the bot can make you one, with your ID: { $user }.
failed = Something went wrong and that didn’t go through. Your earlier answers are safe.
toast-unusable = That button no longer works. Send /start to go on.

## Opening

welcome = Hi! Tell me what you want, answer “A or B?” a few times, and I’ll rank a whole catalog for you.
greeting = After a few “A or B?” questions I’ll rank <b>{ $name }</b> for you ({ $count ->
        [one] { $count } item
       *[other] { $count } items
    }).
catalogs-choose = Which catalog?
catalogs-none = There is no catalog here yet. Please come back later.
catalogs-more = There are more: send /start and a catalog’s name.
catalog-unknown = I can’t find that catalog.
catalog-gone = That catalog is no longer available.
button-catalog = { $name } · { $count }
kind-ask = <b>Which kind?</b>
kind-more = If it isn’t here, type its name.
kind-chosen = Let’s start with <b>{ $kind }</b>. /limits changes that.

## Questions

card-question = Which would you rather have?
card-versus = vs
card-progress = { $bar } Question { $number }
button-left = A
button-right = B
button-same = Same
button-skip = Skip
button-undo = Undo
button-top = My top
toast-old-card = That card was out of date. Here is the current one.
undone = ↩ Your last answer is taken back.
nothing-to-undo = There is no answer to take back.
no-question-left = There is no question left to ask.
no-question-within = There is no question left to ask within your /limits.
reset-ask = Start <b>{ $name }</b> over? This clears your answers, wishes, limits and hidden items there. What you saved stays.
button-yes-reset = Yes, start over
reset-done = All cleared.

## Results

results-settled = ▰▰▰▰▰▰▰▰▰▰ Your top has settled.
results-ready = ▰▰▰▰▰▰▰▰▰▰ That’s enough for a good ranking. More answers will sharpen it.
top = <b>Your top in { $name }</b>, out of { $count }
top-early = <i>This is an early guess. A few more answers will improve it a lot.</i>
reason-better = 👍 { $points }
reason-worse = 👎 { $points }
reason-apart = ➕ unlike the others: { $point }
item-gone = 🚫 No longer listed
price-was = The price was { $old }
price-dropped = 📉 Price drop: <s>{ $old }</s> → <b>{ $new }</b>
button-details = { $number } · Details
button-saved-do = ♡ Save
button-saved-undo = ♥ Saved
button-hidden-do = Not for me
button-hidden-undo = Bring back
button-keep-going = Keep going
button-alert-me = 🔔 Alert me
button-alerts = 🔔 Alerts
button-answers = My answers
button-back-to-top = ‹ Back to the top
toast-saved = Saved. Find it with /saved.
toast-hidden = Hidden. /saved can bring it back.
toast-unmarked = Undone.
list-saved =
    { $count ->
        [0] Nothing is saved yet. Tap Save beside an item in your top.
        [one] <b>{ $count } saved item</b>
       *[other] <b>{ $count } saved items</b>
    }
list-hidden =
    { $count ->
        [0] Nothing is hidden.
        [one] <b>{ $count } hidden item</b>
       *[other] <b>{ $count } hidden items</b>
    }
button-list-saved = Saved · { $count }
button-list-hidden = Hidden · { $count }

## Taste

chart-taste = What matters to you
chart-taste-range = Likely range. It narrows as you answer.
taste-too-early =
    { $count ->
        [one] Answer { $count } more question and I can show what matters to you.
       *[other] Answer { $count } more questions and I can show what matters to you.
    }
taste-no-columns = These items have no facts that I could weigh, so I learn them one by one. /top has your ranking.
taste-unclear = I’m not sure yet which way you lean on anything.
taste-likes = <b>You lean towards</b> { $likes }.
taste-no-figures = I can’t yet say what you would pay for any of this. More answers will tell.
trade-off = <b>{ $label }</b>: { $change } is worth about <b>{ $worth }</b> to you (likely { $low } to { $high }).
trade-more = { $step } more
trade-less = { $step } less
trade-later = one year later
trade-earlier = one year earlier

## Answers

answers-heading =
    { $count ->
        [0] You haven’t answered anything yet.
        [one] <b>Your answer</b>
       *[other] <b>Your { $count } answers</b>, newest first
    }
answers-odd = ⚠️ At odds with the rest: { $numbers }
answer-chose =
    { $number }. ✓ { $first }
    over { $second }
answer-same =
    { $number }. { $first }
    about the same as { $second }
answer-skip =
    { $number }. Skipped: { $first }
    or { $second }
answer-odd = ⚠️ This contradicts your other answers.
button-flip = { $number } · Flip
button-remove = { $number } · Remove
button-download = Download

## Limits

limits-heading = <b>Your limits</b>
limits-none = <b>You have no limits yet.</b>
limits-left = Items left: { $count } of { $total }.
limits-loosen =
    { $count ->
        [0] Nothing meets every limit. The tightest is <b>{ $limit }</b>; loosen it and at least one other.
        [one] Nothing meets every limit. Loosen <b>{ $limit }</b>: without it, { $count } item is left.
       *[other] Nothing meets every limit. Loosen <b>{ $limit }</b>: without it, { $count } items are left.
    }
toast-nothing-left = Nothing meets every limit.
limits-all-hidden = Everything within the limits is marked “not for me”. /saved can bring items back.
limit-low = from { $value }
limit-low-strict = over { $value }
limit-high = up to { $value }
limit-high-strict = under { $value }
limit-near = within { $distance } of your pin
limit-not = not { $value }
limit-ask-number = <b>{ $label }</b>: tap a limit, or type one, such as <code>at least 3</code> or <code>10-20</code>.
limit-ask-levels = <b>{ $label }</b>: tap what you want, or type it.
limit-ask-pin = Send me a location pin (📎, then Location) and I’ll favour what is near it.
limit-yes-or-no = <b>{ $label }</b> is either yes or no.
limit-no-number =
    { $unit ->
        [none] I need a number for <b>{ $label }</b>, such as <code>{ $label } under { $example }</code>.
       *[other] I need an amount in { $unit } for <b>{ $label }</b>, such as <code>{ $label } under { $example }</code>.
    }
limit-no-level = <b>{ $label }</b> has no “{ $name }”. The most common are: { $choices }
button-no-limit = No limit

## What people may type, as lists in lower case.

typed-on = on
typed-off = off, stop

## Alerts

alert-heading =
    { $count ->
        [one] 🔔 A find for you in <b>{ $name }</b>
       *[other] 🔔 { $count } finds for you in <b>{ $name }</b>
    }
alerts-off = Alerts for <b>{ $name }</b> are off. With them on, I tell you when an item enters your top, or a top or saved one gets cheaper.
alerts-on = 🔔 Alerts for <b>{ $name }</b> are on. I’ll tell you when an item enters your top { $top }, or a top or saved one gets at least 3% cheaper.
alerts-stopped = Alerts are off, in every catalog. Send /alerts to set them up again.
alerts-at-once = They come as soon as there is news.
alerts-daily = They come at most once a day.
alerts-quiet = They wait during { $hours }, your time.
alerts-need-answers =
    { $count ->
        [one] They start after { $count } more answer, once I know your taste.
       *[other] They start after { $count } more answers, once I know your taste.
    }
alerts-clock = Which is closest to the time where you are now?
button-picky = Top { $top }
button-at-once = At once
button-daily = Daily
button-any-hour = Any hour
button-stop-alerts = Stop alerts

## Privacy

forget-ask = Erase everything about you? That is your answers, wishes, limits, saved items, alerts and groups in every catalog, and your own lists, also for the groups that use them. It cannot be undone. /data downloads your answers and wishes first.
button-yes-forget = Yes, erase everything
forget-done = Done. Everything about you is erased.

## The terminal

terminal-how = Type what you want, a or b, a button’s number or a /command. Ctrl-D leaves.
terminal-saved = Saved to { $path }
terminal-photos = (Photos are fetched only with --photos.)
