### Own lists.

menu-list = Own lists
menu-add = Add to the list
menu-remove = Remove from the list
menu-group-list = Choose from our own list
menu-group-add = Add to our list
menu-group-remove = Remove from our list
list-how = To choose from your own list, send its name and one item a line, all in one message:
    
    <code>/list{ $at } Film night
    Alien
    Casablanca
    Spirited Away</code>
    
    Or send a text file or a spreadsheet with that first line as its caption.
list-quotas = Up to { $lists } lists of { $items } items. A file may have { $columns } columns and { $kilobytes } KB.
list-offer = There is no catalog here, but you can choose from a list of your own.
list-yours = Or open one of these:
list-unknown = There is no list “{ $name }” here yet.
list-made = ✅ The list is ready.
list-shared = This list is now shared with the group.
list-heading = <b>{ $name }</b>, { $count ->
        [one] { $count } item
       *[other] { $count } items
    }
list-private = Only you and the groups you share it with can open it.
list-group-edits = Anyone here can send <code>/add{ $at } NAME</code> or <code>/remove{ $at } NAME</code>.
list-add = What shall I add to <b>{ $name }</b>? Send one item a line.
list-add-here = To add to <b>{ $name }</b>, send <code>/add{ $at }</code> followed by one item a line, in one message.
list-remove = Tap what to remove from <b>{ $name }</b>.
list-no-item = “{ $name }” isn’t on the list, so I removed nothing.
list-which-item = Several items match “{ $name }”, so I removed nothing.
list-added = Added: { $names }
list-removed = Removed: { $names }
list-changed-by = Changed by { $name }.
list-answers-stay = All answers so far still count.
list-answer-more = Those who had finished get a few more questions in private before the group decides.
list-your-turn = The group waits for a few more answers before it decides.
list-owner-only = Only the list’s owner can do that.
list-unshare-ask = Stop sharing <b>{ $name }</b> with <b>{ $group }</b>? Its members will no longer be able to open it.
list-unshared = <b>{ $name }</b> is no longer shared with <b>{ $group }</b>.
list-delete-ask = Delete <b>{ $name }</b>, with everyone’s answers about it? This cannot be undone.
list-deleted = <b>{ $name }</b> is deleted.
list-withdrawn = The owner of <b>{ $name }</b> has withdrawn it from this group.
list-gone-hint = If it was somebody’s own list, they have deleted it or stopped sharing it, or you or I have left the group that has it.

## Refusals

list-refused-closed = On this bot only its operators can make lists. You can use one that they share with your group.
list-refused-anonymous = A list needs an owner. Send that in your own name, not anonymously.
list-refused-name = Put the list’s name right after /list, in at most { $most } characters, and its items on the lines below.
list-refused-both = That is both a file and typed items. Send one of them.
list-refused-empty = I found no items there. Send one item a line.
list-refused-many = You already have { $most } lists, which is the limit. Delete one first.
list-refused-long = A list holds at most { $most } items. Nothing was changed.
list-refused-wide = A list has at most { $most } columns. Nothing was changed.
list-refused-large = That is too large: a list holds at most { $most } KB. Nothing was changed.
list-refused-wordy = “{ $start }…” is longer than { $most } characters. Put one item on each line. Nothing was changed.
list-refused-often = You have made { $most } changes to lists within an hour, which is the limit. Try again later.
list-refused-file = I can’t read that file as a list. Send plain text, CSV or a spreadsheet. { $cause }
list-refused-busy = Too many files are waiting. Send yours again in a minute, or type its items.
list-refused-known = That is already on the list.
list-refused-last = A list needs at least one item. Its owner can delete it.
list-refused-moved = That change can no longer be undone.
list-refused-gone = That list is no longer available: its owner has deleted it or stopped sharing it, or you or I have left the group that has it.
list-refused-unconfirmed = I couldn’t check with Telegram that you are in the list’s group. Please try again in a moment.
list-refused-owner = { list-owner-only }
list-refused-which = Which list? Open it first.
list-refused-none = That is for your own lists, and there is none here yet.

## Buttons

button-list-rank = Rank it for me
button-list-add = Add items
button-list-remove = Remove items
button-list-show = Show the list
button-list-undo = Undo
button-list-unshare = Stop sharing with { $group }
button-list-yes-unshare = Yes, stop sharing
button-list-delete = Delete the list
button-list-yes-delete = Yes, delete
