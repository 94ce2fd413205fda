### A Telegram channel as a catalog.

channel-offer = I’m now an admin of <b>{ $channel }</b>. Shall I follow it? Its listings become a catalog that your subscribers can search, and I tell them when a new post suits them. I never post there myself.
button-yes-follow = Yes, follow it
channel-unknown = I can follow only a channel in which I’m an admin. Add me under its Administrators, with no special rights, and I’ll offer to follow it.
channel-protected = I can’t follow that channel: its content is protected, and Telegram’s terms forbid copying such posts. Turn off “Restrict saving content” in its settings, then add me again or send /load with its @name.
channel-none = This catalog has no channel. To add one, make me an admin of it.
channel-followed = I follow <b>{ $channel }</b>: new and edited posts come in within seconds.
channel-exported = It has earlier posts of <b>{ $channel }</b>. For new ones, make me an admin there.
channel-expiry = A listing goes when it is marked as sold, or { $days } days after it was posted. Telegram does not tell me of deleted posts: remove those under Posts.
channel-history = Telegram shows me only posts from now on. To add the earlier ones, select them in the channel and <b>forward them to me</b>, up to 100 at a time. Or export the channel as JSON in Telegram Desktop, and send me result.json with the caption <code>/load { $name }</code>.
channel-forwarded = Got it. Posts that I have from the channel: { $count }. Their listings are in the catalog in a few seconds.
button-days = { $days } days
button-posts = Posts
button-pin = A post to pin
button-subscribers-only = Subscribers only
button-open-to-all = Open to everyone
is-for-subscribers = Only the channel’s subscribers can open it. Its link is { $link }
subscribers-only = This catalog is for subscribers of { $channel }. Subscribe, then open the link again.
subscribers-only-group = This catalog is for subscribers of { $channel }, so it opens only in a private chat.
pin-how = 📌 Forward the next message to your channel, and pin it there.
pin-post = 🔎 <b>No need to scroll</b>
    Tell our bot what you want and your budget. It picks the best listings in this channel for you, and messages you when a new one fits.
    { $link }
button-pin-open = Find mine
posts-heading = Posts of <b>{ $channel }</b>. To find an older one, send me its link.
posts-none = I have no such posts of <b>{ $channel }</b> yet. You can forward earlier ones to me.
fate-listed = ✅ In the catalog
fate-other = 💬 Not a listing
fate-several = ⚠️ Left out: it offers several items
fate-sold = 🤝 Sold
fate-reposted = 🔁 Posted again later
fate-expired = ⌛ Expired
fate-removed = 🚫 Removed by you
fate-waiting = ⏳ Being read
button-post-remove = Remove #{ $number }
button-post-restore = List #{ $number }
catalog-empty = Nothing is listed here at the moment. Tell me your budget, and I can message you as soon as something fits.
telegram-silent = Telegram didn’t answer when I asked about the channel. Please try again in a moment.
