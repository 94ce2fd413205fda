"""The numbers that say how people are expected to choose, in one record.

Worths are in units where one person's worths over the catalog have a standard deviation of 1.
`python -m benchmarks.questions DATA --table ablation` shows what each mechanism is worth.
"""


class Parameters:
    """Only the ablation benchmark and tests change a field."""

    # A stranger's taste for a number is a power of its value, unless it is one of these.
    ratio_tastes: float = 0.27  # The chance that they judge a price by ratio or by rank.
    budget_tastes: float = 0.1  # The chance that they have an unspoken budget.
    ideal_tastes: float = 0.16  # The chance that they have an ideal value for another number.
    sated_tastes: float = 0.2  # The chance that they can have enough, as of bedrooms.
    sure_direction: float = 0.98  # The chance that they like it in its stated direction.
    market_lean: float = 0.25  # How far from even that is for one that only goes with the price.
    price_importance: float = 2.2  # Where another number's is 1.
    price_spread: float = 0.6  # The most that the price's weight varies, as a share of its mean.

    # Their taste for levels, and for what no column says.
    level_spread: float = 0.5  # Of the worth of a category, a tag, a "yes" or a missing number.
    popular: float = 1.3  # Markets stock what people like, so a common level starts ahead.
    unseen: float = 1.5  # The variance of an item's own appeal, if there were no columns.

    # How unevenly they mind the attributes: see `cases`.
    many_minded: float = 0.5  # The chance that a stranger minds many things, and not just a few.
    focus: float = 2.0  # The others mind an attribute as a uniform number to this power.
    sure_focus: float = 1.15  # That power for the price, and for what they wished for.
    contrary: float = 0.03  # The chance that they like what most people dislike.
    minding_share: float = 0.7  # The most of a taste's variance that minding accounts for.
    level_tail: float = 3.0  # Widens a much minded category, since a make can outweigh all else.

    # What a wish says.
    unnamed_share: float = 0.5  # What it leaves of the strength and variance of the other tastes.
    wrong_wish: float = 0.06  # The chance that they turn out to want the opposite.
    wish_doubt: float = 0.5  # The spread of a wish's strength, as a share of that strength.
    other_tastes: float = 0.7  # What a wish leaves of a stranger's variance in other directions.
    budget_doubt: float = 0.4  # The share of those three that is left for a low price.
    emphasis: float = 1.6  # The strength of a wish about what matters most.
    wish_size: float = 0.5  # The spread of a wished attribute's part of the worth.
    price_wish_size: float = 0.68  # The same spread for the price.
    by_rank: float = 0.5  # The share of "more" that is about an item's rank, not its value.
    most_lift: float = 1.4  # The most that a liked level adds, however rare it is.
    bound_cost: float = 0.55  # The worth that is lost by breaking a soft bound.
    budget_cost: float = 2.9  # The worth that is lost by going far over a budget.
    count_cost: float = 1.8  # The worth that is lost by four bedrooms, if three were asked for.
    within_bound: float = 0.6  # What is left there of the usual taste for a price or distance.

    # What a language model's suggestions say.
    wrong_model: float = 0.3  # The chance that none of them holds.
    essential: float = 1.5  # What one that it calls essential adds, and each grade of a verdict.

    # What a tap says.
    noise: float = 0.2  # The variance of a person's judgement of two items.
    reason_noise: float = 0.06  # The variance of their judgement of which line counted for more.
    rejection_noise: float = 1.0  # The variance of "Not for me", which may be for any reason.
    slip: float = 0.05  # The chance that a tap is a coin flip.
    reason_slip: float = 0.15  # The chance that a reason is a coin flip.
    grudge: float = 0.3  # The variance that a third loss in a row adds to an item's own appeal.

    # What a question is for, where telling the likeliest favourites apart counts 1.
    ranking: float = 0.9  # Telling all the other items apart.
    gain: float = 4.0  # The expected rise in the worth of the top item.
    hope: float = 0.3  # For someone with wishes: showing an item that they might take.
    wariness: float = 0.08  # For the same person: showing no item that is far behind.
    planned_slip: float = 0.16  # Valuing with this chance of a slip favours even splits.
    close_calls: int = 64  # The pairs that the S-tree's query adds to a pick.
    first_cards: int = 5  # These show no extreme that was not asked for.


MODEL = Parameters()
