### What operators see.

help-operator =
    <b>For operators</b>
    /load NAME — as a file’s caption, as a reply to a file, or followed by an address
    /manage — a catalog’s link, listing and schedule
    /posts — a channel’s posts, to remove or restore one
    /columns — correct how a file was read
    /front — name, greeting, language and customers’ questions
    /stats — chats, answers and what people want
    /rollback — restore the previous version, of the catalog or of one source
    /drop — delete a catalog
operator-welcome = You are now this bot’s operator. Send me a spreadsheet with the caption <code>/load cars</code> (or any other name) to make your first catalog. If you sell in a channel, just make me its admin.
operator-failed = One update kept failing and was set aside. The bot’s log has the cause.
and-more = …and { $count } more

## Loading

load-how =
    To load a catalog, send a file (CSV, Excel, JSON or a Google Merchant feed) with the caption <code>/load cars</code>, or reply to a file with that, or send <code>/load cars https://…</code>
    For a channel, make me its admin, or send <code>/load cars @channel</code>

    After the name you can add:
    <code>merge</code> — add and update, rather than replace
    <code>expire=14</code> — days until merged items not seen again go
    <code>every=6</code> — hours between refreshes from an address
    <code>source=ebay</code> — one of several sites; it replaces only its own items
    <code>link-only</code> — don’t list it for everyone
load-unknown-word = I don’t know “{ $word }”. A catalog’s name is one word, and after it can come an address, merge, accept, link-only, listed, source=NAME, every=HOURS or expire=DAYS.
load-queued = Got it. This load starts when the one before it is done.
load-void = That has no items, so there is nothing to add yet.
load-file-and-address = That is both a file and an address. Send one of them.
load-which-source = Say which source this is, with <code>source=</code> and one of these or a new name: { $names }. Nothing was changed.
load-ignores-every = <code>every=</code> is for an address: a file cannot be fetched again. Nothing was changed.
load-ignores-expire = <code>expire=</code> goes with <code>merge</code>: other loads remove missing items at once. Nothing was changed.
progress-working = ⏳ Working on it…
progress-fetching = ⏳ Fetching page { $page }: { $amount } MB so far…
progress-waiting = ⏳ The server is busy. Asking again in { $amount } s…
progress-reading = ⏳ Reading { $amount } MB…
progress-understanding = ⏳ Working out the columns of { $amount } rows…
progress-saving = ⏳ Saving { $amount } rows…
job-failed = ❌ Something went wrong, and the bot’s log has the cause. /manage shows how the catalog stands.
job-refused =
    ❌ { $cause }
    Nothing was changed.
loaded = ✅ <b>{ $name }</b> is ready, with { $count ->
        [one] { $count } item.
       *[other] { $count } items.
    }
refreshed = ✅ <b>{ $name }</b> is refreshed: { $added } added, { $changed } changed, { $removed } removed. It now has { $count ->
        [one] { $count } item.
       *[other] { $count } items.
    }
refresh-suspect = ⚠️ { $cause } If that is a mistake, /rollback undoes it.
is-listed =
    It is listed for everyone who opens this bot. Share it with this link:
    { $link }
is-link-only =
    It is not listed: only people who have this link can open it.
    { $link }
is-scheduled =
    { $hours ->
        [0] It is not refreshed from its address until you send /load and its name.
        [one] It is refreshed from its address every hour.
       *[other] It is refreshed from its address every { $hours } hours.
    }
is-merged =
    { $days ->
        [one] Items are merged in, and go when not seen for a day.
       *[other] Items are merged in, and go when not seen for { $days } days.
    }
lacks-currency = 💡 The prices have no currency.
lacks-link = 💡 The items have no links.
sample-card = <b>A sample card</b>
trouble =
    ⚠️ <b>{ $name }</b> was not refreshed, and people still see its last good version.
    { $cause }
button-accept = Yes, accept the new version
accepted = The new version of <b>{ $name }</b> is live.
toast-not-held = That version is no longer waiting.
button-reject = No, keep the old one
button-dismiss = That’s fine, stop reminding me

## Managing

which-catalog = Which catalog?
manage-heading = <b>{ $name }</b>: { $count ->
        [one] { $count } item
       *[other] { $count } items
    }
button-manage = Manage
button-try = Try it
button-columns = Columns
button-stats = Stats
button-make-link-only = Make link-only
button-make-listed = List for everyone
button-rollback = Roll back
button-drop = Drop
button-schedule =
    { $hours ->
        [0] Never
       *[other] Every { $hours } h
    }
rolled-back = <b>{ $name }</b> is back to its previous version. Another /rollback undoes this.
source-rolled-back = <b>{ $name } · { $source }</b> is back to its previous version. The same again undoes this.
no-previous = <b>{ $name }</b> has no previous version.
still-scheduled = Its next scheduled refresh will load the address again. Manage can turn that off.
drop-ask = Drop <b>{ $name }</b>? This deletes the catalog and everyone’s answers about it, and cannot be undone.
button-yes-drop = Yes, drop it
dropped = <b>{ $name }</b> is dropped.
stats =
    <b>{ $name }</b>
    Items: { $items }
    Chats: { $chats }
    Answers: { $answers }
    Finished the questions: { $finished }
stats-wanted = <b>Most wanted</b>, by the share who have it in their top 5 ({ $count ->
        [one] { $count } person
       *[other] { $count } people
    })
stats-too-early = What people want appears once somebody has given 5 answers.
chart-audience = What this audience values
chart-audience-range = Where 8 in 10 people fall

## Columns

columns-heading = <b>The columns of { $name }</b> ({ $count }). Tap one to correct it.
columns-saved = ✅ Saved. Refreshes will keep this correction.
column-label = Shown as: { $label }
column-cells = In the file: <code>{ $cells }</code>
column-how = Tap the role that this column should have, or change its other settings.
role-id = id
role-title = title
role-link = link
role-photo = photo
role-description = description
role-text = text
role-number = number
role-price = price
role-category = category
role-kind = product kind
role-yes-no = yes/no
role-tags = tags
role-date = date
role-coordinates = coordinates
role-options = options
role-ignored = ignored
direction-less = less is better
direction-more = more is better
direction-none = depends
decimal-point = decimal point 1.5
decimal-comma = decimal comma 1,5
button-label = Rename
button-unit = Set the unit
button-link = Link template
button-currency = Currency
prompt-label = Type the name that people should see for this column.
prompt-unit = Type this column’s unit, such as <code>km</code> or <code>EUR</code>, or <code>none</code>.
prompt-link = Type a link with a column’s name in braces, such as <code>https://shop.example/products/{"{"}Handle{"}"}</code>, or <code>none</code>.
prompt-currency = Type the currency of the prices, such as <code>EUR</code>, or <code>none</code>.
toast-applying = Applying…
columns-in-use = <b>In use</b>
columns-unused = <b>Not used</b>
zero-real = 0 is a value
zero-missing = 0 means unknown
button-rows-all = Bring back left-out rows ({ $count })
button-rows-offered = Leave out sold and repeated rows

## The sample card

button-sample = Sample card
reading-title = Title from: <i>{ $names }</i>
reading-price = Price from: <i>{ $names }</i>
reading-others = Compared ({ $count }): <i>{ $names }</i>
reading-less = Less is better: <i>{ $names }</i>
reading-more = More is better: <i>{ $names }</i>
reading-unused = Not used ({ $count }): <i>{ $names }</i>
button-tune-title = ✏️ Title
button-tune-price = ✏️ Price
button-tune-attributes = ✏️ Attributes
button-tune-directions = ✏️ Directions
tune-title = <b>Which column names the items?</b>
tune-price = <b>Which column is the price?</b>
tune-attributes = <b>What should people compare?</b> Tap to turn one on or off.
tune-directions = <b>What do most people prefer?</b> Leave both unticked where tastes differ.
tune-nothing = There is nothing else to choose here. Columns has every setting.
button-as-title = Title: { $column } ({ $example })
button-as-price = Price: { $column } ({ $example })
button-as-kind = Product kind: { $column } ({ $example })
button-no-price = There is no price
button-way-less = less
button-way-more = more

## Sources

source-added = ✅ <b>{ $name }</b> has a new source, <b>{ $source }</b>, with { $size ->
        [one] { $size } item
       *[other] { $size } items
    }{ $twins ->
        [0] {""}
       *[other] , { $twins } of them already listed by another source
    }. It now has { $count } in all.
source-summary = { $mark } <b>{ $source }</b>: { $count ->
        [one] { $count } item
       *[other] { $count } items
    }, loaded { $ago }
source-loaded = Last loaded { $ago }, from { $origin }
source-late = Its loads used to come regularly, but the last one was { $ago }. Is the job that loads it still running?
source-file = a file
button-remove-source = Remove this source
source-remove-ask = Remove <b>{ $source }</b> from <b>{ $name }</b>? The items that only it lists will go. People’s answers stay.
button-yes-remove = Yes, remove it
source-removed = <b>{ $source }</b> is removed from <b>{ $name }</b>.
match-heading = <b>How the columns of { $source } match the others</b>
match-same = The same: <i>{ $names }</i>
match-alone = Only here: <i>{ $names }</i>
match-how = Tap a column to change its match.
match-ask = What do the other sources call <b>{ $column }</b> of { $source }?
button-match = Match the columns of { $source }
button-no-match = They lack it
