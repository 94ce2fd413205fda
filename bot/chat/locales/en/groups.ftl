### Choosing together.

## Joining

group-greeting =
    Hello! I help a group choose. Each of you answers a few “A or B?” questions in private, and I post what suits you all.

    Tap below, or send /start@{ $bot }.
group-consent =
    Join <b>{ $group }</b> in choosing from <b>{ $name }</b>?

    The group will see your name, whether you have finished, where you rank its top items, which way you lean where you disagree, and any limit of yours that leaves it nothing. It will not see your answers. You can /leave at any time.
group-joined = You’re in. What suits you all will appear in <b>{ $group }</b>.
group-your-part = ✅ You’ve done your part. I post the winner in <b>{ $group }</b>. This ranking is yours alone.
group-reminder = ⏰ <b>{ $group }</b> is waiting for you to finish your questions about { $name }. In a few minutes it will decide without you.
group-reminder-voting = ⏰ <b>{ $group }</b> is deciding on { $name } now. Finish your questions before its vote closes, and your answers will count.
group-full = That group is full: { $count } people have joined.
invitation-gone = That invitation no longer works. Tap Join on my latest message in the group.
invitation-not-yours = That invitation is for the people in a group, and Telegram says that you are not in it.
group-unconfirmed = I couldn’t check with Telegram that you are in the group. Please try again in a moment.
group-left = Done: your answers no longer count in that group.
groups-yours = Which group do you want to leave?
groups-none = You haven’t joined any group.

## The board

group-heading = <b>Choosing together: { $name }</b>
group-invitation =
    Tap Join and answer up to 15 quick questions in private:
    { $link }
group-finished = ✅ Finished: { $names }
group-answering = ⏳ Still answering: { $names }
group-waiting = I’ll post the winner when everyone has finished. /top@{ $bot } shows how it stands.
group-waiting-alone = Waiting for someone else to join.
group-waiting-more = All who joined have finished. I’ll post the winner { $minutes } minutes after the last join, in case anyone else is coming.
group-newcomers =
    { $count ->
        [one] 👋 { $names } has joined in choosing from { $name }.
       *[other] 👋 { $names } have joined in choosing from { $name }.
    }
group-unchecked = Telegram won’t tell me who is in this group, so anyone with the link can join. Make me an admin to prevent that.
group-no-answers = Nobody here has joined and answered yet.

## The ranking and the winner

group-top =
    <b>What suits you all in { $name }</b>, out of { $count }
    From the answers of { $names }
group-average = Average place { $place }
group-agree =
    { $rank ->
        [1] 🤝 Everyone’s first choice
       *[other] 🤝 In everyone’s top { $rank }
    }
group-alike = #{ $rank } for everyone
group-alike-for = #{ $rank } for { $names }
group-split = ⚖️ #{ $best } for { $fan }, #{ $worst } for { $critic }
group-dispute = You disagree on <b>{ $label }</b>: higher for { $more }, lower for { $less }.
group-winner = 🏆 The winner: { $title }
group-best-average = It has the best average place: { $place } out of { $total }.
group-fans =
    { $rank ->
        [1] ❤️ First choice for { $names }.
       *[other] ❤️ #{ $rank } for { $names }.
    }
group-majority = 👍 { $count } of { $total } prefer it to { $title }.
group-gives-up =
    { $count ->
        [one] ⚖️ { $names } gives up most, ranking it about #{ $rank } of { $total }.
       *[other] ⚖️ { $names } give up most, ranking it about #{ $rank } of { $total }.
    }
group-gives-up-alike = ⚖️ You all give up the same: it is everyone’s #{ $rank }.
group-runners-up = Runners-up:
group-ruled-out = Limits and “not for me” rule out { $count } of { $total }.
group-not-waited-for = Decided before { $names } had finished.
group-unknown = Too few answers yet to say what { $names } would like.
group-rule-short = <i>The best average place in your rankings wins. I estimate the places from your answers.</i>
group-rule-long = <i>Half of the score is how much you like it on average, and half is how much the least keen of you does.</i>

## The vote

group-vote = <b>Final vote.</b> Tap your pick, or close the vote to take the one in front.
group-votes-cast = Voted: { $count } of { $total }
group-chosen = 🎉 It’s decided: { $title }
group-vote-tied = The vote was tied, so the ranking decided.
group-vote-empty = Nobody voted, so the winner stands.

## Members and their limits

group-members =
    <b>Members: { $count }</b>
    Removing someone also replaces the link, so that they cannot come back by it.
group-removed = { $actor } removed { $name }. The old link no longer works.
group-you-removed = <b>{ $group }</b> has removed you from its choice in { $name }. Your own ranking stays.
group-renewed = { $actor } replaced the link. The old one no longer works.
group-impasse = 🚧 <b>Nothing meets everyone’s limits.</b>
group-culprit =
    { $count ->
        [0] • { $name }: “{ $limit }”. It is the strictest, but not the only one in the way.
       *[other] • { $name }: “{ $limit }”. Without it you would have { $count } to choose from.
    }
group-hidden-items = not for me
group-set-aside = { $actor } set aside “{ $limit }”. It now binds only { $name }.
group-restored = { $actor } brought back the limits of { $name }.

## Toasts and buttons

toast-deciding = One moment…
toast-already-decided = The winner is already posted.
toast-already-done = That is already done.
toast-voted = Your vote: { $title }
toast-vote-over = That vote is over.
toast-join-to-vote = Tap Join first, and then you can vote.
toast-not-in-group = Only people in this group can do that.
toast-no-member = They are no longer a member.
button-join = Join
button-yes-join = Yes, join
button-try-again = Try again
button-leave = Leave
button-leave-group = Leave { $group }
button-group-top = Show our top
button-add-to-group = Choose with a group
button-group-start = Choose together
button-members = Members
button-decide = Decide now
button-close-vote = Close the vote
button-choose-another = Choose another
button-remove-member = Remove { $name }
button-renew-link = New link
button-set-aside = Set aside · { $limit }
button-restore-limits = Bring back limits · { $name }
