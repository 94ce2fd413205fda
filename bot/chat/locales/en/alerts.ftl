### Watching a search: every new match, notes, and an item’s past.

typed-all = all, every, everything
typed-note = note
button-every-match = 🔔 Every new match
alerts-all = 🔔 I’ll send you every new match in <b>{ $name }</b>, the best first, and tell you when one gets at least 3% cheaper. You need not answer any questions.
alerts-within = A match is: { $limits }
alerts-no-limits = There are no must-haves yet, so everything matches. Typing a budget or other needs to me narrows it.
heard-alerts-all = 🔔 I’ll send you every new match. /alerts changes that.
alert-digest = 🔔 { $count } finds for you in <b>{ $name }</b>, each with its rank among { $total }
item-prices = <b>Recent prices</b>: { $prices }
item-listed =
    { $days ->
        [0] Listed today
        [one] Listed for { $days } day
       *[other] Listed for { $days } days
    }
item-listed-at-least =
    { $days ->
        [one] Listed for at least { $days } day
       *[other] Listed for at least { $days } days
    }
menu-group-note = Add a note to a saved item
note-hint = To add a note, type “note { $number }: viewing on Tuesday”.
note-hint-group = To add a note, send <code>/note@{ $bot } { $number } viewing on Tuesday</code>
note-how = Which item is the note for? Open /saved and use its number, as in <code>/note 1 viewing on Tuesday</code>, or reply to the item’s own message.
note-too-long = That was not kept: your notes on one item can have at most { $most } characters.
note-kept = 📝 Noted. Further notes are added to it, and one with no text after the colon clears it.
note-removed = The note is removed.
download-notes = Your notes
button-keep-searching = Keep searching, no vote
toast-searching = No winner and no vote until someone taps Decide now.
group-searching = We keep searching, with no winner and no vote. Everyone’s must-haves count. What you save and note in this chat is shared, and /alerts@{ $bot } all brings every new match here.
    To add your own wishes, join: { $link }
alerts-within-group = A match meets every member’s must-haves. Each of you sets them in private with me.
